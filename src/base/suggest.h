#pragma once

#include <glib.h>

/* What to tell someone who typed none of the NULL-terminated `names`: "did you mean X?" with the
 * nearest one or, if none is near, "use one of A, B, C". The caller frees it. */
char *pp_suggest(const char *typed, const char *const *names);
