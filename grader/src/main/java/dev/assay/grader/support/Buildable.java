package dev.assay.grader.support;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has the compiler write {@code NameBuilder} for a record. The record gets a {@code with} method for each component by
 * implementing {@code NameBuilder.With}. A collection that the builder is not given is empty, and so is
 * one that is set to null.
 */
@RecordBuilder.Template(options = @RecordBuilder.Options(useUnmodifiableCollections = true, addStaticBuilder = false))
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface Buildable {}
