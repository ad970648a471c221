/* Rich text as one line of GitHub and GitLab Markdown, in which nothing from outside is markup. */
#pragma once

#include "base/rich.h"

typedef enum {
    PP_MARKDOWN_LINE, /* where a block may start */
    PP_MARKDOWN_CELL, /* in a table, where a pipe ends even a code span */
} PpMarkdownPlace;

void pp_markdown_append_rich(GString *out, const char *rich, PpStyle base, PpMarkdownPlace place);

/* More backticks than the text has in a row, and at least `least`. The caller frees them. */
char *pp_markdown_fence(const char *text, gsize least);
