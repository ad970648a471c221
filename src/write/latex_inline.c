#include "write/latex_inline.h"

/* A name may be broken after this many characters without a space, underscore or colon. */
#define MAX_UNBROKEN 16
#define MAX_CODE_CHARACTERS 80

static const struct {
    gunichar character;
    const char *latex;
} spellings[] = {
    { '\\', "\\textbackslash{}" },
    { '{', "\\{" },
    { '}', "\\}" },
    { '&', "\\&" },
    { '#', "\\#" },
    { '%', "\\%" },
    { '_', "\\_" },
    { '^', "\\textasciicircum{}" },
    { '~', "\\textasciitilde{}" },
    { '<', "\\textless{}" },
    { '>', "\\textgreater{}" },
    { '|', "\\textbar{}" },
    /* The usual commands for these may bring in a Type 3 font, which publishers refuse. */
    { '$', "\\symbol{36}" },
    { '`', "{`}" },
    { '\'', "{'}" },
    { '"', "\\texttt{\\symbol{34}}" },
    /* After the end of a row or a rule, these would be its arguments. */
    { '[', "{[}" },
    { '*', "{*}" },
    { '\n', " " },
    { 0x00A0, "~" },
    { 0x00B1, "\\ensuremath{\\pm}" },
    { 0x00B7, "\\ensuremath{\\cdot}" },
    { 0x00D7, "\\ensuremath{\\times}" },
    { 0x00F7, "\\ensuremath{\\div}" },
    { 0x2009, "\\," },
    { 0x2013, "\\textnormal{--}" },
    { 0x2014, "\\textnormal{---}" },
    { 0x2019, "'{}" },
    { 0x2020, "\\ensuremath{\\dagger}" },
    { 0x2026, "\\dots{}" },
    { 0x202F, "\\," },
    { 0x2192, "\\ensuremath{\\rightarrow}" },
    { 0x2212, "\\ensuremath{-}" },
    { 0x2248, "\\ensuremath{\\approx}" },
    { 0x2264, "\\ensuremath{\\leq}" },
    { 0x2265, "\\ensuremath{\\geq}" },
    { 0x2713, "\\ensuremath{\\surd}" },
};

static const char *
find_spelling(gunichar character)
{
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (spellings[i].character == character) {
            return spellings[i].latex;
        }
    }
    return NULL;
}

static gboolean
append_escaped(GString *out, const char *text)
{
    gboolean is_known = TRUE;

    for (guint unbroken = 0; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        const char *spelling = g_ascii_isalnum(*text) ? NULL : find_spelling(character);

        unbroken = strchr(" _:\n", *text) != NULL ? 0 : unbroken + 1;
        if (unbroken > MAX_UNBROKEN) {
            g_string_append(out, "\\allowbreak{}");
            unbroken = 1;
        }
        if (spelling != NULL) {
            g_string_append(out, spelling);
        } else {
            g_string_append_unichar(out, character);
            is_known = is_known && character < 0x80;
        }
        if (*text == ':' && strchr(": ", text[1]) == NULL) {
            g_string_append(out, "\\allowbreak{}");
        }
        /* Two of these in a row are a ligature. */
        if (strchr("-,", *text) != NULL && text[1] == *text) {
            g_string_append(out, "{}");
        }
    }
    return is_known;
}

gboolean
pp_latex_append_rich(GString *out, const char *rich, PpStyle base)
{
    static const char *const openings[PP_STYLE_COUNT] = {
        [PP_STYLE_PLAIN] = "",
        [PP_STYLE_STRONG] = "\\textbf{",
        [PP_STYLE_CODE] = "\\texttt{",
        [PP_STYLE_STRONG_CODE] = "\\texttt{\\bfseries ",
    };
    gboolean is_known = TRUE;

    for (PpSpan span = { .rest = rich, .base = base }; pp_span_next(&span);) {
        g_autofree char *whole = g_strndup(span.text, span.length);
        g_autofree char *text =
            pp_text_shorten(whole, span.style & PP_STYLE_CODE ? MAX_CODE_CHARACTERS : G_MAXINT);

        g_string_append(out, openings[span.style]);
        is_known = append_escaped(out, text) && is_known;
        g_string_append(out, span.style != PP_STYLE_PLAIN ? "}" : "");
    }
    return is_known;
}
