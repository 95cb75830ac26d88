# The built-in languages. docs/languages.md describes the keys, and how to add to this table.
c:
  name: C
  extensions: [.c]
  tools: [gcc, cc, clang]
  install: gcc
  build: ["{tool}", -O2, -std=gnu17, -pipe, -o, .program, "{sources}", -lm, -pthread]
  run: ["{dir}/.program"]
cpp:
  name: C++
  aliases: [c++]
  extensions: [.cpp, .cc, .cxx, .c++, .C]
  tools: [g++, c++, clang++]
  install: g++
  build: ["{tool}", -O2, -std=gnu++20, -pipe, -I., -o, .program, "{sources}", -pthread]
  run: ["{dir}/.program"]
  out-of-memory: ["std::bad_alloc"]
java:
  name: Java
  extensions: [.java]
  tools: [javac]
  install: a JDK, such as default-jdk
  version: [-J-XX:-UsePerfData, -version]
  build: ["{tool}", -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xss64m, -J-Xmx1g,
          -encoding, UTF-8, -proc:none, -nowarn, -d, ., "{sources}"]
  run: ["{bin}/java", "{jvm}", -cp, "{dir}", "{class}"]
  out-of-memory: [java.lang.OutOfMemoryError]
jar:
  name: Java archive
  aliases: [java]
  extensions: [.jar]
  tools: [java]
  install: a JDK, such as default-jdk
  version: [-XX:-UsePerfData, -version]
  run: ["{tool}", "{jvm}", -jar, "{main}"]
  out-of-memory: [java.lang.OutOfMemoryError]
rust:
  name: Rust
  extensions: [.rs]
  tools: [rustc]
  install: rustc
  locate: [--print, sysroot]
  build: ["{tool}", -O, --edition=2021, --crate-name=program, -o, .program, "{main}"]
  run: ["{dir}/.program"]
  out-of-memory: [memory allocation of]
python:
  name: Python 3
  aliases: [python3, py]
  extensions: [.py, .py3]
  interpreters: [python, python3]
  tools: [python3]
  install: python3
  locate: [-c, "import sys; print(sys.executable); print(sys.prefix); print(sys.base_prefix)"]
  build: ["{tool}", -I, -m, py_compile, "{main}"]
  run: ["{tool}", -B, "{main}"]
  out-of-memory: [MemoryError]
python2:
  name: Python 2
  extensions: [.py2]
  interpreters: [python2, python2.7, pypy2]
  tools: [python2, python2.7, pypy2]
  install: python2
  locate: [-c, "import sys; print(sys.executable); print(sys.prefix)"]
  run: ["{tool}", -B, "{main}"]
  out-of-memory: [MemoryError]
pypy3:
  name: PyPy 3
  extensions: [.pypy3]
  tools: [pypy3]
  install: pypy3
  locate: [-c, "import sys; print(sys.executable); print(sys.prefix); print(sys.base_prefix)"]
  build: ["{tool}", -I, -m, py_compile, "{main}"]
  run: ["{tool}", -B, "{main}"]
  out-of-memory: [MemoryError]
pypy2:
  name: PyPy 2
  extensions: [.pypy2]
  tools: [pypy2, pypy]
  install: pypy
  locate: [-c, "import sys; print sys.executable; print sys.prefix"]
  run: ["{tool}", -B, "{main}"]
  out-of-memory: [MemoryError]
javascript:
  name: JavaScript
  aliases: [js, node]
  extensions: [.js, .mjs, .cjs]
  interpreters: [node, nodejs]
  tools: [node, nodejs]
  install: nodejs
  locate: [-p, process.execPath]
  build: ["{tool}", --check, "{main}"]
  run: ["{tool}", "--stack-size={stackKiB}", "--max-old-space-size={heapMiB}", "{main}"]
  out-of-memory: [heap out of memory, Array buffer allocation failed]
bash:
  name: Bash
  aliases: [sh, shell]
  extensions: [.sh, .bash]
  interpreters: [bash, sh]
  tools: [bash]
  install: bash
  run: ["{tool}", "{main}"]
perl:
  name: Perl
  extensions: [.pl]
  interpreters: [perl]
  tools: [perl]
  install: perl
  run: ["{tool}", "{main}"]
ruby:
  name: Ruby
  extensions: [.rb]
  interpreters: [ruby]
  tools: [ruby]
  install: ruby
  locate: [-e, puts RbConfig.ruby]
  run: ["{tool}", "{main}"]
  out-of-memory: [NoMemoryError]
go:
  name: Go
  extensions: [.go]
  tools: [go]
  install: golang
  version: [version]
  locate: [env, GOROOT]
  environment: {CGO_ENABLED: "0", GOTOOLCHAIN: local}
  build: [/bin/sh, -c, 'GOCACHE=$PWD/.cache "$@" && rm -rf .cache', sh, "{tool}", build, -o, .program, "{sources}"]
  run: ["{dir}/.program"]
kotlin:
  name: Kotlin
  extensions: [.kt]
  tools: [kotlinc]
  install: kotlin
  version: [-version]
  build: ["{tool}", -J-Xmx1g, -nowarn, -include-runtime, -d, program.jar, "{sources}"]
  run: ["{java}", "{jvm}", -jar, "{dir}/program.jar"]
  out-of-memory: [java.lang.OutOfMemoryError]
haskell:
  name: Haskell
  extensions: [.hs]
  tools: [ghc]
  install: ghc
  build: ["{tool}", -O2, -v0, -o, program, "{main}"]
  run: ["{dir}/program"]
csharp:
  name: C#
  aliases: ["c#"]
  extensions: [.cs]
  tools: [mcs]
  install: mono-mcs
  build: ["{tool}", -optimize+, -r:System.Numerics, -out:program.exe, "{sources}"]
  run: ["{bin}/mono", "{dir}/program.exe"]
  out-of-memory: [OutOfMemoryException]
