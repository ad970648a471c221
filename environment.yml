# What a build without root needs; see docs/install.md.
name: perfplate
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - make
  - pkg-config
  - cairo
  - glib
  - harfbuzz
  - isa-l
  - json-c
  - libxml2-devel
  - pango
  # The pkg-config files of those libraries refer to these.
  - expat
  - zlib
  # For the tests.
  - cmocka
  - poppler
  - python
