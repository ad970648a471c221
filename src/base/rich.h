/* Rich text is UTF-8 in which a few control bytes switch styles. Text from outside passes through
 * pp_text_clean() first, so it holds no control byte and can never switch one itself. */
#pragma once

#include <glib.h>

#define PP_CODE(text) "\x01" text "\x02"
#define PP_STRONG(text) "\x03" text "\x04"
/* The paginator replaces these. Formats without pages print 1 for both. */
#define PP_PAGE_NUMBER "\x05"
#define PP_PAGE_COUNT "\x06"

/* Keeps a number with its unit at the end of a line. */
#define PP_NBSP "\xc2\xa0"
/* What a missing value prints as. */
#define PP_DASH "–"

typedef enum {
    PP_STYLE_PLAIN = 0,
    PP_STYLE_STRONG = 1,
    PP_STYLE_CODE = 2,
    PP_STYLE_STRONG_CODE = 3,
    PP_STYLE_COUNT,
} PpStyle;

/* A stretch of one style. Start with { .rest = text, .base = style } and call pp_span_next(). */
typedef struct {
    const char *rest;
    PpStyle base;
    const char *text;
    gsize length;
    PpStyle style;
    int code_depth, strong_depth;
} PpSpan;

/* Moves to the next span, or returns FALSE. A line break ("\n") stays inside its span. */
gboolean pp_span_next(PpSpan *span);

/* Ends the style that was last switched to, and starts this one. */
void pp_rich_switch_style(GString *rich, PpStyle style);

/* The text without its styles. The caller frees it. */
char *pp_rich_plain(const char *rich);

/* The text with its page marks filled in. The caller frees it. */
char *pp_rich_on_page(const char *rich, guint page, guint page_count);

/* A copy that is valid UTF-8, with each control, direction-override or invalid byte spelt out as
 * \xNN and tabs and line ends as spaces. The caller frees it. */
char *pp_text_clean(const char *text);

/* Whether pp_text_clean() would change nothing. */
gboolean pp_text_is_clean(const char *text);

/* Plain text cut to `max_characters` by an ellipsis in its middle. The caller frees it. */
char *pp_text_shorten(const char *text, guint max_characters);
