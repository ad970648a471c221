#include "write/monospace.h"

#include "base/rich.h"

static guint
character_width(const char *at)
{
    if ((guchar)*at < 0x80) {
        return 1;
    }
    gunichar character = g_utf8_get_char(at);

    if (g_unichar_iszerowidth(character)) {
        return 0;
    }
    return g_unichar_iswide(character) ? 2 : 1;
}

guint
pp_monospace_width(const char *text)
{
    guint longest = 0;

    for (guint width = 0; *text != '\0'; text = g_utf8_next_char(text)) {
        width = *text == '\n' ? 0 : width + character_width(text);
        longest = MAX(longest, width);
    }
    return longest;
}

static const char *
find_line_end(const char *text, guint width)
{
    const char *last_space = NULL;
    const char *after_underscore = NULL;
    const char *at = text;

    for (guint used = 0; *at != '\0' && *at != '\n'; at = g_utf8_next_char(at)) {
        if (*at == ' ' && at > text) {
            last_space = at;
        }
        if (at > text && at[-1] == '_') {
            after_underscore = at;
        }
        used += character_width(at);
        if (used > width && at > text) {
            const char *in_word = after_underscore != NULL ? after_underscore : at;

            return last_space != NULL ? last_space : in_word;
        }
    }
    return at;
}

GPtrArray *
pp_monospace_wrap(const char *text, guint width)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    do {
        const char *end = find_line_end(text, width);

        g_ptr_array_add(lines, g_strndup(text, (gsize)(end - text)));
        text = *end == ' ' || *end == '\n' ? end + 1 : end;
    } while (*text != '\0');
    return lines;
}

char *
pp_monospace_shorten(const char *text, guint width)
{
    char *shortened = pp_text_shorten(text, width);

    /* Wide characters make it take more cells than it has characters. */
    for (guint characters = width; characters > 1 && pp_monospace_width(shortened) > width;) {
        g_free(shortened);
        shortened = pp_text_shorten(text, --characters);
    }
    return shortened;
}

void
pp_append_repeated(GString *out, const char *text, gint64 count)
{
    for (; count > 0; count--) {
        g_string_append(out, text);
    }
}
