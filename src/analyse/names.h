/* Short names: what is left of a symbol without its parameters and its compiler's decorations. */
#pragma once

#include <glib.h>

/* Names in sentences and figures are abbreviated to this many characters. */
#define PP_LABEL_LENGTH 48

/* The caller frees it. It is never empty. */
char *pp_short_name(const char *symbol);
