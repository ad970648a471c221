#include "read/table/preview.h"

/* A whole page, copied, has its menus and filters above the table. */
#define MAX_LINES_ABOVE 400
#define MAX_BYTES_ABOVE ((gssize)256 << 10)
#define TOP_ROWS 12

gboolean
pp_cells_have_number(PpCells row)
{
    for (guint i = 0; i < row.count; i++) {
        if (pp_cell_value(row.cells[i], PP_MARK_POINT).kind == PP_CELL_NUMBER) {
            return TRUE;
        }
    }
    return FALSE;
}

/* In the next row, or in the one after it if the next gives units. */
static gboolean
numbers_follow(PpRecords *records, const PpLayout *layout)
{
    gboolean has_row = pp_records_next(records);

    if (has_row && pp_layout_is_row_of_units(layout, pp_cells_of(records))) {
        has_row = pp_records_next(records);
    }
    return has_row && records->count > 1 && pp_cells_have_number(pp_cells_of(records));
}

static PpLikeness
try_header(PpFoundHeader *header)
{
    g_auto(PpRecords) records = pp_records_at(header->before, header->separator);

    if (!pp_records_next(&records) || records.place.line != header->before.place.line + 1) {
        return PP_LIKENESS_NONE;
    }
    header->layout = pp_layout_new(pp_cells_of(&records));

    PpLikeness likeness = pp_layout_likeness(header->layout);
    PpCell last = records.cells[records.count - 1];

    /* A folded stack may read "main;kernel;time_step 12". */
    if (header->separator == ';' && !header->layout->is_oneview && last.length > 0 &&
        g_ascii_isdigit(last.text[last.length - 1])) {
        likeness = MIN(likeness, PP_LIKENESS_POSSIBLE);
    }

    return likeness != PP_LIKENESS_POSSIBLE || numbers_follow(&records, header->layout)
               ? likeness
               : PP_LIKENESS_NONE;
}

PpFoundHeader
pp_preview_header(PpLine line)
{
    PpFoundHeader best = { 0 };
    const char *start = line.rest;

    for (guint i = 0; i < MAX_LINES_ABOVE && line.rest - start < MAX_BYTES_ABOVE; i++) {
        PpLine before = line;

        if (!pp_line_next(&line)) {
            break;
        }
        for (const char *separator = "\t|;,"; *separator != '\0'; separator++) {
            PpFoundHeader header = { .before = before, .separator = *separator };
            PpLikeness likeness = memchr(line.text, *separator, line.length) != NULL
                                      ? try_header(&header)
                                      : PP_LIKENESS_NONE;

            if (likeness == PP_LIKENESS_SURE) {
                pp_layout_free(best.layout);
                return header;
            }
            if (likeness == PP_LIKENESS_POSSIBLE && best.layout == NULL) {
                best = header;
            } else {
                pp_layout_free(header.layout);
            }
        }
    }
    return best;
}

guint
pp_preview_width(const PpRecords *records)
{
    g_auto(PpRecords) next = pp_records_at(records->line, records->separator);

    return pp_records_next(&next) ? pp_cells_width(pp_cells_of(&next)) : 0;
}

typedef struct {
    PpCell number, text; /* the first of each */
    int lead;            /* of numbers over texts */
} Votes;

static void
vote(const PpLayout *layout, const PpRecords *records, Votes *columns)
{
    for (guint i = 0; i < MIN(records->count, layout->width) && records->count > 1; i++) {
        PpCell cell = records->cells[i];
        PpCellKind kind = pp_cell_value(cell, PP_MARK_POINT).kind;
        PpCell *first = kind == PP_CELL_TEXT ? &columns[i].text : &columns[i].number;

        if (kind == PP_CELL_MISSING) {
            continue;
        }
        columns[i].lead += kind == PP_CELL_TEXT ? -1 : 1;
        if (first->text == NULL) {
            *first = pp_cell_of(pp_arena_keep(layout->arena, g_strdup(cell.text)));
        }
    }
}

PpCells
pp_preview_typical_cells(const PpLayout *layout, const PpRecords *records)
{
    g_autofree Votes *columns = g_new0(Votes, layout->width + 1);
    g_auto(PpRecords) next = pp_records_at(records->line, records->separator);
    PpCells typical = { pp_arena_new0(layout->arena, PpCell, layout->width + 1), layout->width };
    PpCell empty = { pp_arena_new0(layout->arena, char, 2), 0 };

    vote(layout, records, columns);
    for (int row = 1; row < TOP_ROWS && pp_records_next(&next); row++) {
        vote(layout, &next, columns);
    }
    for (guint i = 0; i < layout->width; i++) {
        PpCell cell = columns[i].lead >= 0 ? columns[i].number : columns[i].text;

        typical.cells[i] = cell.text != NULL ? cell : empty;
    }
    return typical;
}

/* Counts are whole, and spreadsheets use semicolons because the comma is their decimal mark. */
static gboolean
may_group_by_points(const PpFoundHeader *found, const PpHeader *header)
{
    gboolean is_count = header->metric == PP_METRIC_CALLS ||
                        (header->unit != NULL && header->unit->quantity == PP_QUANTITY_EVENTS);

    return !found->layout->is_oneview && found->separator != ',' &&
           (is_count || (found->separator == ';' && header->metric == PP_METRIC_INCLUSIVE_TIME));
}

gboolean
pp_preview_decimal_mark(const PpFoundHeader *found, PpDecimalMark *mark, GError **error)
{
    g_auto(PpRecords) records = pp_records_at(found->before, found->separator);
    g_autoptr(GError) doubt = NULL;
    gboolean has_comma = FALSE;

    while (pp_records_next(&records)) {
        for (guint i = 0; i < MIN(records.count, found->layout->width); i++) {
            const PpHeader *header = &found->layout->headers[i];
            PpCell cell = records.cells[i];

            if (header->metric == PP_METRIC_NONE || pp_metric_is_text(header->metric)) {
                continue;
            }
            *mark = pp_cell_decimal_mark(cell);
            if (*mark != PP_MARK_UNKNOWN) {
                return TRUE;
            }
            PpCellKind kind = pp_cell_value(cell, PP_MARK_UNKNOWN).kind;

            has_comma |= kind == PP_CELL_AMBIGUOUS;
            if (doubt == NULL && kind == PP_CELL_NUMBER && strchr(cell.text, '.') != NULL &&
                may_group_by_points(found, header)) {
                pp_fail_at(&doubt, PP_ERROR_PARSE, records.place,
                           "\"%.80s\" in the column \"%.80s\" may have decimals or thousands; "
                           "write it with a fourth decimal, or without the point",
                           cell.text, header->text);
            }
        }
    }
    *mark = found->separator == ';' && has_comma ? PP_MARK_COMMA : PP_MARK_UNKNOWN;
    if (*mark == PP_MARK_UNKNOWN && doubt != NULL) {
        g_propagate_error(error, g_steal_pointer(&doubt));
        return FALSE;
    }
    return TRUE;
}
