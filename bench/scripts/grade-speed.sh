#!/bin/bash
# Measures what grading costs, with the sandbox on and the JVM's start included. Run it on an idle machine.
#
# usage: bench/scripts/grade-speed.sh [start] [loop] [python] [numpy] [jobs] [growth] [class] [merge] [cpp] [javac] [java] [junit] [pytest] [validate]     (default: all)
# The two sides of each ratio take turns, and each figure is the median of RUNS (default 3) runs.
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/../.." && pwd)
runs=${RUNS:-3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat >double.c <<'END'
#include <stdio.h>
int main(void) { long n; return scanf("%ld", &n) != 1 || printf("%ld\n", 2 * n) < 0; }
END
cc -O2 -o double double.c

# A suite named after its number of cases.
make_suite() {
    [ ! -d "$1" ] || return 0
    mkdir "$1"
    for ((i = 1; i <= $1; i++)); do
        echo $i >"$1/$i.in"
        echo $((2 * i)) >"$1/$i.ans"
    done
    sync
}

grade() { "$root/assay" grade --require-sandbox "$@"; }

# usage: bash_loop SUITE COMMAND...
bash_loop() {
    # shellcheck disable=SC2016 # A fresh shell forks faster than this one, and expands the words itself.
    bash -c 'for input in "$0"/*.in; do "$@" <"$input"; done' "$@"
}

microseconds() {
    local start=${EPOCHREALTIME/./}
    eval "$1" >/dev/null || exit
    echo $((${EPOCHREALTIME/./} - start))
}

median() { sort -n "$1" | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] / 1e6 }'; }

# usage: ratio TITLE TIMES COMMAND OTHER_COMMAND
ratio() {
    rm -f first second
    for ((run = 0; run < $2; run++)); do
        microseconds "$3" >>first
        microseconds "$4" >>second
    done
    print_ratio "$1"
}

print_ratio() {
    awk -v title="$1" -v a="$(median first)" -v b="$(median second)" \
        'BEGIN { printf "%-58s %8.3f s / %8.3f s = %.2f\n", title, a, b, a / b }'
}

# usage: once TITLE ASSAY_ARGUMENTS...   (GNU time gives the peak memory of the largest process, which is the grader.)
once() {
    env time -f "$(printf '%-58s' "$1") %e s, peak %M KiB" "$root/assay" "${@:2}" >/dev/null
}

part_start() {
    make_suite 1
    echo 'class Bare { public static void main(String[] args) {} }' >Bare.java
    "${JAVA_HOME:+$JAVA_HOME/bin/}javac" Bare.java
    for solution in double double.c; do
        grade 1 -s $solution >/dev/null
        ratio "one case ($solution) / a bare JVM" $((7 * runs)) "grade 1 -s $solution" "${JAVA_HOME:+$JAVA_HOME/bin/}java Bare"
    done
}

part_loop() {
    make_suite 2000
    ratio "2,000 cases at -j 1 / a bash loop" $((2 * runs - 1)) "grade 2000 -s double -j 1" "bash_loop 2000 ./double"
}

# usage: python_ratio TITLE SOURCE LOOP_CASES   The loop's cases all cost the same, so it runs some, and its time is scaled.
python_ratio() {
    local python run
    python=$(python3 -c 'import sys; print(sys.executable)') # Not a version manager's wrapper, which would slow the loop.
    make_suite 500
    make_suite "$3"
    echo "$2" >double.py
    rm -f first second
    for ((run = 0; run < runs; run++)); do
        echo $(($(microseconds "bash_loop $3 '$python' -B double.py") * 500 / $3)) >>first
        microseconds "grade 500 -s double.py -j 1" >>second
    done
    print_ratio "a bash loop (from $3 cases) / 500 $1 cases at -j 1"
}

# These two use the first python3 on the PATH.
part_python() { python_ratio Python 'print(2 * int(input()))' 100; }

part_numpy() {
    if python3 -c 'import numpy' 2>/dev/null; then
        python_ratio numpy $'import numpy\nprint(2 * numpy.int64(input()))' 50
    else
        echo "skipped the numpy part: python3 has no numpy"
    fi
}

part_jobs() {
    make_suite 20000
    ratio "20,000 cases at -j 1 / at -j 2" "$runs" "grade 20000 -s double -j 1" "grade 20000 -s double -j 2"
}

part_growth() {
    make_suite 10000
    make_suite 100000
    ASSAY_JAVA_OPTIONS=-Xmx256m ratio "100,000 cases / 10,000 cases, in a 256 MiB heap" 1 \
        "grade 100000 -s double --json growth.json" "grade 10000 -s double --json growth.json"
}

# usage: make_class DIRECTORY SIZE   Each submission differs, so each is compiled.
make_class() {
    mkdir "$1"
    for ((i = 1; i <= $2; i++)); do
        { cat double.c && echo "int student = $i;"; } >"$1/student-$i.c"
    done
}

part_class() {
    make_suite 500
    make_class class 200
    for title in "200 C sources by 500 cases, built and graded" "the same again, resumed"; do
        ASSAY_CACHE=$work/cache once "$title" grade 500 --solutions class --resume resume --json class.json
    done
}

# A million real runs would take a quarter of an hour, so the shards are copies of a real one under other names.
part_merge() {
    make_suite 10000
    mkdir copies shards
    for ((i = 1; i <= 100; i++)); do cp double "copies/student-$i"; done
    grade 10000 --solutions copies --shard 1/100 --json shard.json >/dev/null
    for ((i = 1; i <= 100; i++)); do
        sed -e "s/\"solution\":\"student-1\"/\"solution\":\"student-$i\"/" -e "s/{\"index\":1,/{\"index\":$i,/" shard.json >"shards/$i.json"
    done
    once "1,000,000 results merged from 100 shards" report shards --json merged.json
}

# usage: against TITLE REFERENCE_MICROSECONDS COMMAND   Runs the command once.
against() {
    awk -v title="$1" -v a="$2" -v b="$(microseconds "$3")" \
        'BEGIN { if (b == "") exit 1; printf "%-58s %8.3f s / %8.3f s = %.2f\n", title, a / 1e6, b / 1e6, a / b }'
}

# Each side runs once, since compiling takes long.
part_cpp() {
    make_suite 1
    mkdir cpp
    for ((i = 1; i <= 20; i++)); do
        cat >"cpp/student-$i.cpp" <<END
#include <bits/stdc++.h>
using namespace std;
int student = $i;
int main() {
    vector<long> numbers;
    for (long n; cin >> n;) numbers.push_back(2 * n);
    sort(numbers.begin(), numbers.end());
    cout << numbers.back() << endl;
}
END
    done
    local -x ASSAY_CACHE=$work/cpp-cache
    local reference
    # shellcheck disable=SC2016 # It is expanded when it is timed.
    reference=$(microseconds 'for source in cpp/*; do g++ -O2 -std=gnu++20 -pipe -o built "$source"; done')
    against "g++ on each of 20 sources / an empty cache" "$reference" "grade 1 --solutions cpp -j 1"
    sed -i 's/student =/student = 20 +/' cpp/*
    against "the same / only the header cached" "$reference" "grade 1 --solutions cpp -j 1"
}

# usage: make_java DIRECTORY NUMBER
make_java() {
    mkdir -p "$1"
    cat >"$1/Main.java" <<END
import java.util.Scanner;
public class Main {
    static int student = $2;
    public static void main(String[] args) { System.out.println(2 * new Scanner(System.in).nextLong()); }
}
END
}

javac_loop() {
    for folder in java/*; do
        "${JAVA_HOME:+$JAVA_HOME/bin/}javac" -d classes "$folder/Main.java"
        "${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp classes Main <1/1.in
    done
}

java_loop() {
    for input in 100/*.in; do "${JAVA_HOME:+$JAVA_HOME/bin/}java" -cp classes Main <"$input"; done
}

part_javac() {
    make_suite 1
    for ((i = 1; i <= 20; i++)); do make_java "java/student-$i" $i; done
    ASSAY_CACHE=$work/javac-cache against "javac and java on each of 20 sources / an empty cache" \
        "$(microseconds javac_loop)" "grade 1 --solutions java -j 1"
}

part_java() {
    make_suite 100
    make_java one 0
    "${JAVA_HOME:+$JAVA_HOME/bin/}javac" -d classes one/Main.java
    local -x ASSAY_CACHE=$work/java-cache
    local reference
    reference=$(microseconds java_loop)
    against "a bash loop over 100 Java cases / an empty cache" "$reference" "grade 100 -s one -j 1"
    against "the same / the build cached" "$reference" "grade 100 -s one -j 1"
}

# usage: unit_loop FUNCTION   Each submission costs the same, so it runs on the first few, and its time is scaled to 50.
unit_loop() {
    local some=${UNIT_LOOP:-50} took
    took=$(microseconds "for i in {1..$some}; do (cd class/s\$i && $1) || exit; done")
    echo $((took * 50 / some))
}

junit_console() {
    local bin=${JAVA_HOME:+$JAVA_HOME/bin/} jar=("$root"/grader/target/classes/dev/assay/grader/program/build/junit-*.jar)
    "${bin}javac" -cp "${jar[0]}" -d out src/main/java/*.java src/test/java/*.java &&
        "${bin}java" -jar "${jar[0]}" execute -cp out --scan-classpath
}

# Each submission is a Maven project with its own copy of the 20 tests.
part_junit() (
    mkdir -p junit/hw/src/test/java && cd junit
    {
        echo 'import org.junit.jupiter.api.*; class CalcTest {'
        for i in {1..20}; do echo "@Test void doubles$i() { Assertions.assertEquals($((2 * i)), Calc.twice($i)); }"; done
        echo '}'
    } >hw/src/test/java/CalcTest.java
    cat >hw/pom.xml <<'END'
<project><modelVersion>4.0.0</modelVersion><groupId>hw</groupId><artifactId>hw</artifactId><version>1</version>
<properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
<dependencies><dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.14.5</version>
<scope>test</scope></dependency></dependencies>
<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version></plugin></plugins></build></project>
END
    for i in {0..50}; do
        mkdir -p "class/s$i/src/main/java"
        cp -R hw/. "class/s$i"
        echo "class Calc { static int student = $i; static int twice(int n) { return 2 * n; } }" >"class/s$i/src/main/java/Calc.java"
    done
    (cd class/s0 && mvn -q test >/dev/null) # Fetches what Maven needs.
    rm -r class/s0
    local own
    own=$(ASSAY_CACHE=$PWD/cache microseconds "grade hw --solutions class -j 1")
    echo "$own" >second
    unit_loop junit_console >first
    print_ratio "javac and JUnit's console on each of 50 / an empty cache"
    unit_loop "mvn -o -q test" >first
    print_ratio "mvn -o test on each of 50 / an empty cache"
)

part_pytest() (
    mkdir -p pytest/hw && cd pytest
    local python
    python=$(python3 -c 'import sys; print(sys.executable)')
    {
        echo 'from calc import twice'
        for i in {1..20}; do echo "def test_doubles_$i(): assert twice($i) == $((2 * i))"; done
    } >hw/test_calc.py
    for i in {1..50}; do
        mkdir -p "class/s$i"
        cp hw/test_calc.py "class/s$i"
        printf 'STUDENT = %d\ndef twice(n): return 2 * n\n' "$i" >"class/s$i/calc.py"
    done
    # Assay loads no installed plug-ins either.
    against "pytest on each of 50 / Assay" "$(unit_loop "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 ${python@Q} -m pytest -q")" \
        "grade hw --solutions class -j 1"
)

# PROBLEM is problems/tiredterry of github.com/icpc/na-rocky-mountain-2019-public. OLD_ASSAY starts the release to compare with.
part_validate() {
    if [ -z "${PROBLEM:-}" ] || [ -z "${OLD_ASSAY:-}" ]; then
        echo "validate: skipped; set PROBLEM and OLD_ASSAY to absolute paths"
        return
    fi
    # The package lacks an input validator, so exit code 1 is its usual result.
    local arguments="validate ${PROBLEM@Q} -j 1 || [ \$? = 1 ]"
    ratio "validate with an empty cache: the old release / this one" 1 \
        "ASSAY_CACHE=old-cache ${OLD_ASSAY@Q} $arguments" "ASSAY_CACHE=new-cache ${root@Q}/assay $arguments"
}

"$root/assay" --version >/dev/null # It may have to build.
(($#)) || set -- start loop python numpy jobs growth class merge cpp javac java junit pytest validate
for part in "$@"; do
    "part_$part"
done
