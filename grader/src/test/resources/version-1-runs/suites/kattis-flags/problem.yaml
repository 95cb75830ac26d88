name: Flags
validator_flags: case_sensitive float_absolute_tolerance 0.5 float_relative_tolerance 1e-4
