#include "layout/elide.h"

enum {
    /* About as many as a reader sees at once. */
    NEIGHBOURS = 16,
};

static const double ellipsis_em = 0.95;

typedef struct {
    const char *text;
    gsize offset; /* in the text without its styles */
    double x, width;
    PpStyle style;
} Character;

/* Stretches of the line to keep, in points. Where there is no window, it is empty. */
typedef struct {
    double head_end, window_start, window_end, tail_start;
} Kept;

static GArray *
measure_characters(const PpFrame *frame, PpFont font, const char *rich)
{
    GArray *characters = g_array_new(FALSE, FALSE, sizeof(Character));
    gsize offset = 0;
    double x = 0;

    for (PpSpan span = { .rest = rich, .base = font.style }; pp_span_next(&span);) {
        for (const char *at = span.text; at < span.text + span.length; at = g_utf8_next_char(at)) {
            PpSpan one = { .text = at,
                           .length = (gsize)(g_utf8_next_char(at) - at),
                           .style = span.style };
            Character character = { at, offset, x, pp_span_width(frame, font, &one), span.style };

            g_array_append_val(characters, character);
            x += character.width;
            offset += one.length;
        }
    }
    return characters;
}

static gboolean
is_kept(const Character *character, Kept kept)
{
    double end = character->x + character->width;

    return end <= kept.head_end || character->x >= kept.tail_start ||
           (character->x >= kept.window_start && end <= kept.window_end);
}

static char *
join_kept(const GArray *characters, Kept kept)
{
    GString *text = g_string_new(NULL);
    PpStyle style = PP_STYLE_PLAIN;
    gboolean was_kept = TRUE;

    for (guint i = 0; i < characters->len; i++) {
        const Character *character = &g_array_index(characters, Character, i);
        gboolean stays = is_kept(character, kept);

        if ((stays || was_kept) && character->style != style) {
            style = character->style;
            pp_rich_switch_style(text, style);
        }
        if (stays) {
            g_string_append_len(text, character->text,
                                g_utf8_next_char(character->text) - character->text);
        } else if (was_kept) {
            g_string_append(text, "…");
        }
        was_kept = stays;
    }
    return g_string_free(text, FALSE);
}

static gsize
common_start(const char *a, const char *b)
{
    gsize length = 0;

    while (a[length] != '\0' && a[length] == b[length]) {
        length++;
    }
    return length;
}

static gsize
common_end(const char *a, const char *b)
{
    const char *a_end = a + strlen(a);
    const char *b_end = b + strlen(b);
    gsize length = 0;

    while (a_end > a && b_end > b && *--a_end == *--b_end) {
        length++;
    }
    return length;
}

/* The character that holds that byte of the text, or else the last. */
static const Character *
character_at(const GArray *characters, gsize byte)
{
    guint index = 0;

    while (index + 1 < characters->len &&
           g_array_index(characters, Character, index + 1).offset <= byte) {
        index++;
    }
    return &g_array_index(characters, Character, index);
}

char *
pp_elide(const PpFrame *frame, PpFont font, const char *rich, const char *lookalike,
         double max_width)
{
    g_autoptr(GArray) characters = measure_characters(frame, font, rich);
    const Character *last = &g_array_index(characters, Character, characters->len - 1);
    double total = last->x + last->width;
    double room = max_width - ellipsis_em * font.size;
    double head = 0.62 * room;
    Kept kept = { .head_end = head, .tail_start = total - (room - head) };

    if (lookalike != NULL) {
        g_autofree char *own = pp_rich_plain(rich);
        g_autofree char *other = pp_rich_plain(lookalike);
        const Character *first_unlike = character_at(characters, common_start(own, other));
        const Character *last_unlike =
            character_at(characters, MAX(strlen(own) - common_end(own, other), 1) - 1);

        if (!is_kept(first_unlike, kept) && !is_kept(last_unlike, kept)) {
            room -= ellipsis_em * font.size;
            kept.head_end = 0.3 * room;
            kept.window_start = first_unlike->x - 0.12 * room;
            kept.window_end = kept.window_start + 0.45 * room;
            kept.tail_start = total - 0.25 * room;
        }
    }
    return join_kept(characters, kept);
}

const char *
pp_find_lookalike(const PpTable *table, guint row, guint column)
{
    g_autofree char *text = pp_rich_plain(pp_table_cell(table, row, column)->text);
    const char *closest = NULL;
    gsize most_shared = 0;

    for (guint i = MAX(row, NEIGHBOURS) - NEIGHBOURS; i < MIN(row + NEIGHBOURS, table->rows->len);
         i++) {
        const char *rich = pp_table_cell(table, i, column)->text;
        g_autofree char *other = rich != NULL ? pp_rich_plain(rich) : NULL;

        if (other != NULL && !g_str_equal(text, other)) {
            gsize shared = common_start(text, other) + common_end(text, other);

            closest = shared > most_shared ? rich : closest;
            most_shared = MAX(most_shared, shared);
        }
    }
    return closest;
}
