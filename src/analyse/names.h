/* Short names: what is left of a symbol without its parameters and its compiler's decorations. */
#pragma once

#include <glib.h>

/* Names in sentences and figures are abbreviated to this many characters. */
#define PP_LABEL_LENGTH 48

/* A part of a symbol, which it points into. An absent part has no length. */
typedef struct {
    const char *text;
    gsize length;
} PpSlice;

typedef struct {
    PpSlice name;       /* the short name; empty only if the symbol is */
    PpSlice parameters; /* "(int, double)", unless they are cut short */
    PpSlice owner;      /* its Fortran module */
    PpSlice clone;      /* "._omp_fn.2" */
    PpSlice line;       /* of an outlined region whose name gives it */
    /* An outlined region of Fortran's `name_`, whose underscore is dropped. */
    gboolean lost_underscore;
} PpSymbol;

PpSymbol pp_symbol_parse(const char *text);

/* The caller frees it. It is never empty. */
char *pp_short_name(const char *symbol);

/* Whether it stands for code without a symbol: an address, "unknown_function", "[unknown]". */
gboolean pp_name_is_placeholder(const char *name);

/* The length of a short name without the underscore that Fortran compilers add or leave out. */
gsize pp_bare_name_length(const char *name, gsize length);

/* Whether it is a program's entry, which every program has. */
gboolean pp_name_is_main(const char *short_name);
