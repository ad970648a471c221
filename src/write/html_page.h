/* What the parts of the HTML writer share. */
#pragma once

#include "write/web_fonts.h"
#include "write/writer.h"

typedef struct {
    const PpWriteJob *job;
    GString *out;
    PpWebFonts *fonts;
    guint section_count;
    gboolean needs_script;
} PpHtmlPage;

/* `base` is the style that the style sheet gives the enclosing element. */
void pp_html_append_rich(PpHtmlPage *page, const char *rich, PpStyle base);

/* Appends ` name="text"`, for plain text. */
void pp_html_append_attribute(PpHtmlPage *page, const char *name, const char *text);

void pp_html_append_table(PpHtmlPage *page, const PpTable *table);
