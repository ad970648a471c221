#include "write/markdown_inline.h"

typedef struct {
    GString *text;
    PpStyle style;
} Run;

char *
pp_markdown_fence(const char *text, gsize least)
{
    while ((text = strchr(text, '`')) != NULL) {
        gsize length = strspn(text, "`");

        least = MAX(least, length + 1);
        text += length;
    }
    return g_strnfill(least, '`');
}

static void
append_code(GString *out, const char *code, PpMarkdownPlace place)
{
    g_autofree char *fence = pp_markdown_fence(code, 1);
    gboolean is_padded = fence[1] != '\0' || (code[0] == ' ' && g_str_has_suffix(code, " "));

    /* Two fences that touch would be one, and GitLab reads $`...`$ as a formula. */
    if (out->len > 0 && strchr("`$", out->str[out->len - 1]) != NULL) {
        g_string_append(out, "<!-- -->");
    }
    g_string_append(g_string_append(out, fence), is_padded ? " " : "");
    for (; *code != '\0'; code++) {
        if (*code == '|' && place == PP_MARKDOWN_CELL) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *code == '\n' ? ' ' : *code);
    }
    g_string_append(g_string_append(out, is_padded ? " " : ""), fence);
}

/* Mentions, references, addresses and emoji are found after escapes are undone; only a code span
 * keeps them from notifying someone or becoming a link. */
static gboolean
would_be_linked(const char *word)
{
    const char *colon = strchr(word, ':');

    for (const char *at = word; (at = strpbrk(at, "#!%~&$")) != NULL; at++) {
        if (g_ascii_isalnum(at[1])) {
            return TRUE;
        }
    }
    return strchr(word, '@') != NULL || strstr(word, "://") != NULL ||
           strstr(word, "www.") != NULL || (colon != NULL && strchr(colon + 1, ':') != NULL);
}

static void
append_word(GString *out, const char *word, PpMarkdownPlace place)
{
    gboolean starts_block = out->len == 0 && place == PP_MARKDOWN_LINE;
    const char *after_digits = word + strspn(word, "0123456789");

    if (would_be_linked(word)) {
        append_code(out, word, place);
        return;
    }
    for (const char *at = word; *at != '\0'; at++) {
        gboolean opens_block =
            at == word ? strchr("-+=/:", *at) != NULL
                       : at == after_digits && at[1] == '\0' && strchr(".)", *at) != NULL;

        if (strchr("\\`*_[]{}<>|&~$#!", *at) != NULL || (starts_block && opens_block)) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *at);
    }
}

static void
append_prose(GString *out, const char *text, PpMarkdownPlace place)
{
    while (*text != '\0') {
        gsize length = strcspn(text, " \n");

        if (length > 0) {
            g_autofree char *word = g_strndup(text, length);

            append_word(out, word, place);
        } else if (out->len > 0) {
            g_string_append(out, *text == '\n' ? "<br>" : " ");
        }
        text += MAX(length, 1);
    }
}

static void
clear_run(gpointer data)
{
    g_string_free(((Run *)data)->text, TRUE);
}

static GArray *
split_into_runs(const char *rich, PpStyle base)
{
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
    Run run = { 0 };

    g_array_set_clear_func(runs, clear_run);
    for (PpSpan span = { .rest = rich, .base = base }; pp_span_next(&span);) {
        if (run.text == NULL || run.style != span.style) {
            run = (Run){ .text = g_string_new(NULL), .style = span.style };
            g_array_append_val(runs, run);
        }
        g_string_append_len(run.text, span.text, (gssize)span.length);
    }
    return runs;
}

/* Asterisks work only between a space and a word; elsewhere it takes tags. */
static void
embolden(GString *line, gsize start, const Run *next)
{
    if (start == line->len) {
        return;
    }
    gunichar last = g_utf8_get_char(g_utf8_prev_char(line->str + line->len));
    gboolean opens = (start == 0 || line->str[start - 1] == ' ') &&
                     !g_unichar_isspace(g_utf8_get_char(line->str + start));
    gboolean closes =
        !g_unichar_isspace(last) && (next == NULL || strchr(" \n.,;:", *next->text->str) != NULL);

    g_string_insert(line, (gssize)start, opens && closes ? "**" : "<strong>");
    g_string_append(line, opens && closes ? "**" : "</strong>");
}

void
pp_markdown_append_rich(GString *out, const char *rich, PpStyle base, PpMarkdownPlace place)
{
    g_autoptr(GArray) runs = split_into_runs(rich, base);
    g_autoptr(GString) line = g_string_new(NULL);
    gsize strong_start = 0;

    for (guint i = 0; i < runs->len; i++) {
        const Run *run = &g_array_index(runs, Run, i);
        const Run *next = i + 1 < runs->len ? run + 1 : NULL;

        if (run->style & PP_STYLE_CODE) {
            append_code(line, run->text->str, place);
        } else {
            append_prose(line, run->text->str, place);
        }
        if (!(run->style & PP_STYLE_STRONG)) {
            strong_start = line->len;
        } else if (next == NULL || !(next->style & PP_STYLE_STRONG)) {
            embolden(line, strong_start, next);
        }
    }
    g_string_append_len(out, line->str, (gssize)line->len);
}
