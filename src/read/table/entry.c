#include "read/table/entry.h"

char *
pp_decode_entities(char *text)
{
    static const struct {
        const char *entity;
        char character;
    } entities[] = {
        { "&lt;", '<' },   { "&gt;", '>' },    { "&amp;", '&' },
        { "&quot;", '"' }, { "&apos;", '\'' }, { "&#39;", '\'' },
    };
    char *to = strchr(text, '&');

    for (const char *from = to; to != NULL; to++) {
        *to = *from++;
        for (gsize i = 0; *to == '&' && i < G_N_ELEMENTS(entities); i++) {
            if (pp_starts_with(from, entities[i].entity + 1)) {
                from += strlen(entities[i].entity + 1);
                *to = entities[i].character;
                break;
            }
        }
        if (*to == '\0') {
            break;
        }
    }
    return text;
}

static gboolean
drop_suffix(char *text, const char *suffix)
{
    if (!g_str_has_suffix(text, suffix)) {
        return FALSE;
    }
    text[strlen(text) - strlen(suffix)] = '\0';
    g_strchomp(text);
    return TRUE;
}

/* Markdown sets names in `code` or **bold**. */
static char *
unwrap(char *text)
{
    if (text[0] == '*' && text[1] == '*' && drop_suffix(text + 2, "**")) {
        text += 2;
    }
    return text[0] == '`' && drop_suffix(text + 1, "`") ? text + 1 : text;
}

/* NULL if the table or the row lacks that column. */
static char *
cell_text(const PpLayout *layout, const PpRow *row, PpRole role)
{
    return layout->at[role] < row->cells.count ? unwrap(row->cells.cells[layout->at[role]].text)
                                               : NULL;
}

/* Moves past the digits. Fails without any, or with too many for an int. */
static gboolean
take_count(const char **text, guint *count)
{
    const char *start = *text;

    for (*count = 0; g_ascii_isdigit(**text) && *text - start < 9; (*text)++) {
        *count = *count * 10 + (guint)(**text - '0');
    }
    return *text > start && !g_ascii_isdigit(**text);
}

/* Reads "12-19" or "12", and returns what follows; or else NULL. */
static const char *
take_range(const char *text, PpLines *lines)
{
    text += *text == ' ';
    if (!take_count(&text, &lines->first_line)) {
        return NULL;
    }
    lines->last_line = lines->first_line;
    if (*text == '-') {
        text++;
        return take_count(&text, &lines->last_line) ? text : NULL;
    }
    return text;
}

/* Adds each "file:first-last" of a list to the entry's regions. A file's name may hold a colon. */
static void
read_regions(PpEntry *entry, char *text, const char *separator)
{
    for (char *colon = text; (colon = strchr(colon, ':')) != NULL; colon++) {
        PpLines lines = { 0 };
        const char *end = take_range(colon + 1, &lines);

        if (end != NULL && (*end == '\0' || pp_starts_with(end, separator))) {
            *colon = '\0';
            lines.file = text;
            if (*text != '\0') {
                g_array_append_val(entry->regions, lines);
            }
            text += end - text + (*end != '\0' ? (gssize)strlen(separator) : 0);
            colon = text - 1;
        }
    }
}

/* Several regions give the range that they span in the first one's file. */
static void
read_location(PpEntry *entry, char *text)
{
    PpLines *lines = &entry->loop.lines;

    entry->loop.has_more_regions |= (guint8)drop_suffix(text, "[...]");
    read_regions(entry, text, ",");
    for (guint i = 0; i < entry->regions->len; i++) {
        PpLines region = g_array_index(entry->regions, PpLines, i);

        if (i == 0) {
            *lines = region;
        } else if (g_str_equal(region.file, lines->file)) {
            lines->first_line = MIN(lines->first_line, region.first_line);
            lines->last_line = MAX(lines->last_line, region.last_line);
        }
    }
    if (entry->regions->len == 0 && pp_cell_value(pp_cell_of(text), 0).kind != PP_CELL_MISSING) {
        lines->file = text;
    }
    entry->loop.has_more_regions |= entry->regions->len > 1;
}

/* Cuts "module - rest" after the module, whose own name may hold a hyphen. NULL if it has none. */
static char *
cut_at_dash(char *text)
{
    for (char *dash = text; (dash = strchr(dash, '-')) != NULL; dash++) {
        if ((dash == text || dash[-1] == ' ') && (dash[1] == ' ' || dash[1] == '\0')) {
            *dash = '\0';
            g_strchomp(text);
            return dash + 1 + strspn(dash + 1, " ");
        }
    }
    return NULL;
}

/* Returns the module, if the location starts with one. */
static char *
read_location_columns(PpEntry *entry, const PpLayout *layout, const PpRow *row)
{
    char *location = cell_text(layout, row, PP_ROLE_LOCATION);
    char *file = cell_text(layout, row, PP_ROLE_SOURCE_FILE);
    char *lines = cell_text(layout, row, PP_ROLE_SOURCE_LINES);
    char *text = location != NULL ? location : file;
    char *rest = NULL;

    if (text == NULL) {
        return NULL;
    }
    if (entry->is_loop && location != NULL) {
        rest = cut_at_dash(location);
        rest = rest != NULL ? rest : cut_at_dash(pp_straighten(location));
    } else if (entry->is_loop && lines != NULL && (rest = strchr(file, ':')) != NULL) {
        *rest++ = '\0';
    }
    read_location(entry, rest != NULL ? rest : text);
    if (lines != NULL && entry->loop.lines.file != NULL && entry->loop.lines.first_line == 0) {
        take_range(lines, &entry->loop.lines);
    }
    return rest != NULL ? text : NULL;
}

static PpLevel
read_level(const char *text)
{
    static const char *const names[] = {
        [PP_LEVEL_SINGLE] = "single",
        [PP_LEVEL_OUTERMOST] = "outermost",
        [PP_LEVEL_IN_BETWEEN] = "inbetween",
        [PP_LEVEL_INNERMOST] = "innermost",
    };

    for (PpLevel level = PP_LEVEL_INNERMOST; text != NULL && level > PP_LEVEL_UNKNOWN; level--) {
        if ((text[0] | 0x20) == names[level][0] && g_ascii_strcasecmp(text, names[level]) == 0) {
            return level;
        }
    }
    return text != NULL && pp_header_equal(text, "in between") ? PP_LEVEL_IN_BETWEEN
                                                               : PP_LEVEL_UNKNOWN;
}

static const char *
skip_word_loop(const char *text)
{
    return g_ascii_strncasecmp(text, "loop ", 5) == 0 ? text + 5 : text;
}

static gboolean
read_id(const char *text, int *id)
{
    const char *end = skip_word_loop(text);
    guint count;

    if (take_count(&end, &count) && *end == '\0') {
        *id = (int)count;
        return TRUE;
    }
    /* A spreadsheet may have formatted it, as 12,045 or 707.00. */
    char copy[32];

    g_strlcpy(copy, text, sizeof copy);
    for (PpDecimalMark mark = PP_MARK_POINT; mark <= PP_MARK_COMMA; mark++) {
        double number = pp_cell_value(pp_cell_of(copy), mark).number;

        if (fabs(number) < 1e9 && number == floor(number)) {
            *id = (int)number;
            return TRUE;
        }
    }
    return FALSE;
}

/* A file saved in a Windows code page has a question mark for either glyph. */
static const char *const glyphs[] = { "○", "?", "►", "▼", "▶" };

enum {
    GLYPH_LEAF,
    GLYPH_LOST,
    NO_GLYPH = G_N_ELEMENTS(glyphs),
};

static guint
find_glyph(const char *text)
{
    guint glyph = 0;

    while (glyph < NO_GLYPH && !g_str_has_prefix(text, glyphs[glyph])) {
        glyph++;
    }
    return glyph == GLYPH_LOST && (text[1] == '?' || text[1] == '\0') ? NO_GLYPH : glyph;
}

/* Drops the glyph and, after the name of a row with children, the button that unfolds it. */
static char *
read_glyph(PpEntry *entry, char *text)
{
    guint glyph = find_glyph(text);

    if (glyph == NO_GLYPH) {
        return text;
    }
    text += strlen(glyphs[glyph]);
    entry->is_marked = TRUE;
    if (glyph != GLYPH_LEAF) {
        gboolean has_button = drop_suffix(text, "+") || drop_suffix(text, "–");

        entry->loop.has_children = has_button || glyph != GLYPH_LOST;
    }
    return text + strspn(text, " ");
}

/* What follows the id in "Loop 12 - file:1-9 - module", or NULL for any other text. */
static const char *
match_tree_loop(const char *text, guint *id)
{
    const char *end = skip_word_loop(text);

    return end != text && take_count(&end, id) && (*end == '\0' || pp_starts_with(end, " -"))
               ? end
               : NULL;
}

gboolean
pp_entry_is_of_tree(const char *text)
{
    guint id;
    const char *rest = match_tree_loop(text, &id);

    return find_glyph(text) != NO_GLYPH || (rest != NULL && *rest != '\0');
}

/* Returns the module, if the text names one. */
static char *
read_tree_loop(PpEntry *entry, char *rest)
{
    entry->loop.has_more_regions = (guint8)drop_suffix(rest, "[...]");

    char *location = cut_at_dash(rest);
    char *module = location != NULL ? cut_at_dash(location) : NULL;

    if (location != NULL) {
        read_location(entry, location);
    }
    return module;
}

gboolean
pp_entry_read(PpEntry *entry, const PpLayout *layout, const PpRow *row)
{
    char *name = cell_text(layout, row, PP_ROLE_NAME);
    char *module = cell_text(layout, row, PP_ROLE_MODULE);
    char *id_text = cell_text(layout, row, PP_ROLE_LOOP_ID);
    const char *after_id = NULL;
    guint id = 0;

    entry->loop = (PpLoop){ .level = (guint8)read_level(cell_text(layout, row, PP_ROLE_LEVEL)) };
    entry->is_marked = FALSE;
    g_array_set_size(entry->regions, 0);
    if (id_text == NULL && name != NULL) {
        name = read_glyph(entry, name);
        if (g_str_has_prefix(name, "Loop") && !g_ascii_isalnum(name[strlen("Loop")])) {
            pp_straighten(name);
        }
        after_id = match_tree_loop(name, &id);
        after_id = after_id != NULL && (*after_id != '\0' || entry->is_marked) ? after_id : NULL;
        entry->loop.id = (int)id;
    }
    entry->is_loop = id_text != NULL || after_id != NULL;

    char *located = after_id != NULL ? read_tree_loop(entry, name + (after_id - name))
                                     : read_location_columns(entry, layout, row);

    module = module != NULL && *module != '\0' ? module : located;
    entry->module = module != NULL ? module : "";
    entry->name = after_id != NULL ? NULL : name != NULL ? pp_decode_entities(name) : "";
    if (row->regions != NULL) {
        g_array_set_size(entry->regions, 0);
        read_regions(entry, row->regions, "<br>");
    }

    return id_text == NULL || read_id(id_text, &entry->loop.id);
}
