#include "write/html_page.h"
#include "write/markup.h"

static void
append_lines(GString *out, const char *text, gsize length)
{
    for (const char *end; (end = memchr(text, '\n', length)) != NULL; text = end + 1) {
        pp_markup_append_text(out, text, end - text);
        g_string_append(out, "<br>");
        length -= (gsize)(end + 1 - text);
    }
    pp_markup_append_text(out, text, (gssize)length);
}

void
pp_html_append_rich(PpHtmlPage *page, const char *rich, PpStyle base)
{
    static const char *const tags[PP_STYLE_COUNT][2] = {
        [PP_STYLE_PLAIN] = { "", "" },
        [PP_STYLE_STRONG] = { "<b>", "</b>" },
        [PP_STYLE_CODE] = { "<code>", "</code>" },
        [PP_STYLE_STRONG_CODE] = { "<b><code>", "</code></b>" },
    };

    pp_web_fonts_use(page->fonts, base, rich);
    for (PpSpan span = { .rest = rich }; pp_span_next(&span);) {
        g_string_append(page->out, tags[span.style & ~base][0]);
        append_lines(page->out, span.text, span.length);
        g_string_append(page->out, tags[span.style & ~base][1]);
    }
}

void
pp_html_append_attribute(PpHtmlPage *page, const char *name, const char *text)
{
    g_string_append(g_string_append_c(page->out, ' '), name);
    g_string_append(page->out, "=\"");
    pp_markup_append_text(page->out, text, -1);
    g_string_append_c(page->out, '"');
}
