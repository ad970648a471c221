/* Rich text as LaTeX that needs no package, and in which nothing from outside is a command. */
#pragma once

#include "base/rich.h"

/* Returns FALSE if it passed on, as UTF-8, a character that pdflatex may not know. */
gboolean pp_latex_append_rich(GString *out, const char *rich, PpStyle base);
