#pragma once

#include <glib.h>

/* Reads a length such as "85mm", "3.5in", "9cm", "240pt" or "800px". A bare number is points. */
gboolean pp_length_parse(const char *text, double *points);
