#include "base/rich.h"

static gboolean
is_mark(char byte)
{
    return byte >= '\x01' && byte <= '\x06';
}

static void
apply_marks(PpSpan *span)
{
    for (; *span->rest >= '\x01' && *span->rest <= '\x04'; span->rest++) {
        int *depth = *span->rest <= '\x02' ? &span->code_depth : &span->strong_depth;
        gboolean opens = *span->rest % 2 == 1;

        *depth = opens ? *depth + 1 : MAX(*depth - 1, 0);
    }
    span->style = span->base | (span->code_depth > 0 ? PP_STYLE_CODE : 0) |
                  (span->strong_depth > 0 ? PP_STYLE_STRONG : 0);
}

gboolean
pp_span_next(PpSpan *span)
{
    apply_marks(span);
    if (is_mark(*span->rest)) {
        span->rest++;
        span->text = "1";
        span->length = 1;
        return TRUE;
    }
    span->text = span->rest;
    while (*span->rest != '\0' && !is_mark(*span->rest)) {
        span->rest++;
    }
    span->length = (gsize)(span->rest - span->text);
    return span->length > 0;
}

void
pp_rich_switch_style(GString *rich, PpStyle style)
{
    g_string_append(rich, "\x02\x04");
    g_string_append(rich, (style & PP_STYLE_CODE) != 0 ? "\x01" : "");
    g_string_append(rich, (style & PP_STYLE_STRONG) != 0 ? "\x03" : "");
}

char *
pp_rich_plain(const char *rich)
{
    GString *plain = g_string_sized_new(strlen(rich));

    for (PpSpan span = { .rest = rich }; pp_span_next(&span);) {
        g_string_append_len(plain, span.text, (gssize)span.length);
    }
    return g_string_free(plain, FALSE);
}

char *
pp_rich_on_page(const char *rich, guint page, guint page_count)
{
    GString *filled = g_string_new(NULL);

    for (; *rich != '\0'; rich++) {
        if (*rich == *PP_PAGE_NUMBER || *rich == *PP_PAGE_COUNT) {
            g_string_append_printf(filled, "%u", *rich == *PP_PAGE_NUMBER ? page : page_count);
        } else {
            g_string_append_c(filled, *rich);
        }
    }
    return g_string_free(filled, FALSE);
}

/* Direction overrides could make a name read as another, and XML forbids U+FFFE and U+FFFF. */
static gboolean
is_printable(gunichar character)
{
    return character <= 0x10FFFF && !g_unichar_iscntrl(character) &&
           !(character >= 0x2028 && character <= 0x202E) &&
           !(character >= 0x2066 && character <= 0x2069) && character != 0xFFFE &&
           character != 0xFFFF;
}

static const char *
skip_printable(const char *text)
{
    for (;;) {
        while (*text >= ' ' && *text <= '~') {
            text++;
        }
        if (*text == '\0' || !is_printable(g_utf8_get_char_validated(text, -1))) {
            return text;
        }
        text = g_utf8_next_char(text);
    }
}

gboolean
pp_text_is_clean(const char *text)
{
    return *skip_printable(text) == '\0';
}

char *
pp_text_clean(const char *text)
{
    GString *clean = g_string_new(NULL);

    for (;; text++) {
        const char *end = skip_printable(text);

        g_string_append_len(clean, text, end - text);
        text = end;
        if (*text == '\0') {
            return g_string_free(clean, FALSE);
        }
        if (strchr("\t\n\r", *text) != NULL) {
            g_string_append_c(clean, ' ');
        } else {
            g_string_append_printf(clean, "\\x%02x", (guchar)*text);
        }
    }
}

char *
pp_text_shorten(const char *text, guint max_characters)
{
    glong length = g_utf8_strlen(text, -1);

    if (length <= (glong)max_characters) {
        return g_strdup(text);
    }
    glong tail = (glong)max_characters / 3;
    const char *cut = g_utf8_offset_to_pointer(text, MAX((glong)max_characters - tail - 1, 0));

    return g_strdup_printf("%.*s…%s", (int)(cut - text), text,
                           g_utf8_offset_to_pointer(text, length - tail));
}
