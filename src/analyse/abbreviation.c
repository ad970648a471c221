#include "analyse/abbreviation.h"

#include <string.h>

#include "analyse/names.h"
#include "base/rich.h"

#define LONGEST_WORD (PP_LABEL_LENGTH / 2)

typedef struct {
    const char *name, *label;
    guint index;
} LongName;

void
pp_number_equal_names(PpArena *arena, const char **names, guint count)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < count; i++) {
        const char *name = names[i];
        guint used = GPOINTER_TO_UINT(g_hash_table_lookup(uses, name));

        if (used > 0) {
            do {
                names[i] = pp_arena_printf(arena, "%s #%u", name, ++used);
            } while (g_hash_table_contains(uses, names[i]));
            g_hash_table_insert(uses, (gpointer)name, GUINT_TO_POINTER(used));
        }
        g_hash_table_insert(uses, (gpointer)names[i], GUINT_TO_POINTER(1));
    }
}

static gboolean
ends_with(const GString *text, const char *suffix)
{
    return g_str_has_suffix(text->str + text->len - MIN(text->len, strlen(suffix)), suffix);
}

static char *
without_template_arguments(const char *name)
{
    GString *outline = g_string_new(NULL);
    int depth = 0;

    for (const char *at = name; *at != '\0'; at++) {
        if (*at == '<' &&
            (depth > 0 || !(ends_with(outline, "operator") || ends_with(outline, "operator<")))) {
            if (depth++ == 0) {
                g_string_append(outline, "<…>");
            }
        } else if (depth == 0) {
            g_string_append_c(outline, *at);
        } else if (*at == '>') {
            depth--;
        }
    }
    return g_string_free(outline, FALSE);
}

/* Template arguments go first, then the outer namespaces, and only then the middle. */
static const char *
outline_of(PpArena *arena, const char *name, guint length)
{
    g_autofree char *outline = without_template_arguments(name);
    glong excess = g_utf8_strlen(outline, -1) - length;
    const char *scope =
        excess > 0 ? strstr(g_utf8_offset_to_pointer(outline, excess + 1), "::") : NULL;
    const char *parameters = strchr(outline + 1, '(');

    if (scope != NULL && (parameters == NULL || scope < parameters || parameters[-1] == ':')) {
        return pp_arena_printf(arena, "…%s", scope);
    }
    return pp_arena_keep(arena, pp_text_shorten(outline, length));
}

static int
compare_long_names(gconstpointer a, gconstpointer b)
{
    const LongName *left = a;
    const LongName *right = b;
    int order = strcmp(left->label, right->label);

    return order != 0 ? order : strcmp(left->name, right->name);
}

/* Where the name first differs from a neighbour with its label; -1 if that has another label. */
static gssize
difference_from(const LongName *name, const LongName *neighbour)
{
    gssize same = 0;

    if (!g_str_equal(name->label, neighbour->label)) {
        return -1;
    }
    while (name->name[same] != '\0' && name->name[same] == neighbour->name[same]) {
        same++;
    }
    return same;
}

static gboolean
is_in_word(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '#' || (guchar)c >= 0x80;
}

/* The word at `offset`; of a long one, the part around there. The caller frees it. */
static char *
word_at(const char *name, gsize offset)
{
    const char *middle = g_utf8_find_prev_char(name, name + offset + 1);
    const char *start = middle;
    const char *end = middle;
    guint length = 0;

    for (; length < LONGEST_WORD / 4 && is_in_word(*end); length++) {
        end = g_utf8_next_char(end);
    }
    for (; length < LONGEST_WORD && start > name && is_in_word(start[-1]); length++) {
        start = g_utf8_prev_char(start);
    }
    for (; length < LONGEST_WORD && is_in_word(*end); length++) {
        end = g_utf8_next_char(end);
    }
    return g_strndup(start, (gsize)(end - start));
}

/* The outline, followed by the word at `offset`, which tells the name from its like. */
static const char *
label_with_word(PpArena *arena, const char *name, gsize offset)
{
    g_autofree char *word = word_at(name, offset);
    const char *outline =
        outline_of(arena, name, PP_LABEL_LENGTH - 3 - (guint)g_utf8_strlen(word, -1));

    if (*word == '\0') {
        return outline;
    }
    if (g_str_has_suffix(outline, "<…>")) {
        return pp_arena_printf(arena, "%.*s%s…>", (int)strlen(outline) - 1, outline, word);
    }
    return pp_arena_printf(arena, "%s [%s]", outline, word);
}

/* A character has at most four bytes, so a long name need not be counted to its end. */
static gboolean
is_too_long(const char *name)
{
    return strnlen(name, PP_LABEL_LENGTH + 1) > PP_LABEL_LENGTH &&
           g_utf8_strlen(name, 4 * (gssize)(PP_LABEL_LENGTH + 1)) > PP_LABEL_LENGTH;
}

void
pp_abbreviate_names(PpArena *arena, const char **names, guint count)
{
    g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(LongName));

    for (guint i = 0; i < count; i++) {
        if (is_too_long(names[i])) {
            LongName name = { names[i], outline_of(arena, names[i], PP_LABEL_LENGTH), i };

            g_array_append_val(sorted, name);
        }
    }
    g_array_sort(sorted, compare_long_names);
    for (guint i = 0; i < sorted->len; i++) {
        const LongName *name = &g_array_index(sorted, LongName, i);
        gssize before = i > 0 ? difference_from(name, name - 1) : -1;
        gssize after = i + 1 < sorted->len ? difference_from(name, name + 1) : -1;
        gssize offset = MAX(before, after);

        names[name->index] =
            offset < 0 ? name->label : label_with_word(arena, name->name, (gsize)offset);
    }
    if (sorted->len > 0) {
        pp_number_equal_names(arena, names, count);
    }
}
