#include "read/table/layout.h"

#include "base/limits.h"

static void
drop_role(PpLayout *layout, PpRole role)
{
    if (pp_layout_has(layout, role)) {
        pp_header_demote(&layout->headers[layout->at[role]]);
        layout->at[role] = PP_NONE;
    }
}

static void
find_roles(PpLayout *layout)
{
    for (guint role = 0; role < PP_ROLE_COUNT; role++) {
        layout->at[role] = PP_NONE;
    }
    for (guint i = 0; i < layout->width; i++) {
        PpHeader *header = &layout->headers[i];
        guint rival = layout->at[header->role];

        layout->is_oneview |= (header->flags & PP_HEADER_ONEVIEW) != 0;
        if (header->role <= PP_ROLE_BLANK) {
            continue;
        }
        if (rival == PP_NONE || (layout->headers[rival].flags & PP_HEADER_VAGUE) ||
            (header->rank < layout->headers[rival].rank && !(header->flags & PP_HEADER_VAGUE))) {
            drop_role(layout, header->role);
            layout->at[header->role] = i;
        } else {
            pp_header_demote(header);
        }
    }
    if (pp_layout_has(layout, PP_ROLE_LOOP_ID) &&
        (layout->headers[layout->at[PP_ROLE_LOOP_ID]].flags & PP_HEADER_VAGUE) &&
        !(pp_layout_has(layout, PP_ROLE_LEVEL) && pp_layout_has(layout, PP_ROLE_LOCATION))) {
        drop_role(layout, PP_ROLE_LOOP_ID);
    }
    if (!pp_layout_has(layout, PP_ROLE_LOOP_ID)) {
        drop_role(layout, PP_ROLE_LEVEL);
    }
    layout->is_oneview |= pp_layout_has(layout, PP_ROLE_LOOP_ID);
}

PpLayout *
pp_layout_new(PpCells header)
{
    PpLayout *layout = g_new0(PpLayout, 1);

    layout->arena = pp_arena_new();
    layout->labels = g_ptr_array_new();
    /* One more than the limit, which pp_layout_resolve() reports. */
    layout->width = MIN(pp_cells_width(header), PP_MAX_COLUMNS + 1);
    layout->headers = pp_arena_new0(layout->arena, PpHeader, layout->width + 1);
    for (guint i = 0; i < layout->width; i++) {
        layout->headers[i] = pp_header_parse(header.cells[i].text, layout->arena);
    }
    find_roles(layout);
    return layout;
}

void
pp_layout_free(PpLayout *layout)
{
    if (layout == NULL) {
        return;
    }
    g_ptr_array_unref(layout->labels);
    pp_arena_free(layout->arena);
    g_free(layout);
}

gboolean
pp_layout_has_weight(const PpLayout *layout)
{
    for (guint i = 0; i < layout->width; i++) {
        if (pp_metric_is_weight(layout->headers[i].metric)) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean
pp_layout_has_key(const PpLayout *layout)
{
    return pp_layout_has(layout, PP_ROLE_NAME) || pp_layout_has(layout, PP_ROLE_LOOP_ID);
}

gboolean
pp_layout_has_unknown_with_unit(const PpLayout *layout)
{
    for (guint i = 0; i < layout->width; i++) {
        if (pp_header_is_unknown(&layout->headers[i]) && layout->headers[i].unit != NULL) {
            return TRUE;
        }
    }
    return FALSE;
}

PpLikeness
pp_layout_likeness(const PpLayout *layout)
{
    if (layout->width < 2) {
        return PP_LIKENESS_NONE;
    }
    if (pp_layout_has_key(layout) && (pp_layout_has_weight(layout) || layout->is_oneview)) {
        return PP_LIKENESS_SURE;
    }
    return pp_layout_has_key(layout) || pp_layout_has_weight(layout) ||
                   pp_layout_has_unknown_with_unit(layout)
               ? PP_LIKENESS_POSSIBLE
               : PP_LIKENESS_NONE;
}

static gboolean
could_be_labels(const PpLayout *layout, PpCells row)
{
    guint name = layout->at[PP_ROLE_NAME];

    if (name >= row.count || pp_layout_has(layout, PP_ROLE_LOOP_ID) ||
        !pp_layout_has_weight(layout)) {
        return FALSE;
    }
    if (row.cells[name].length == 0) {
        return TRUE;
    }
    guint numbers = 0;

    for (guint i = 0; i < row.count; i++) {
        PpCellKind kind = pp_cell_value(row.cells[i], PP_MARK_POINT).kind;

        numbers += row.cells[i].length > 0 && kind != PP_CELL_TEXT;
    }
    /* Labels may be numbers too, which no function's name is. */
    return numbers == 0 || (layout->is_oneview &&
                            pp_cell_value(row.cells[name], PP_MARK_POINT).kind == PP_CELL_NUMBER);
}

static PpHeader
label_header(PpLayout *layout, PpHeader header, const char *label)
{
    header.title = header.text;
    header.text = pp_arena_printf(layout->arena, "%s %s", header.text, label);
    header.label = pp_arena_copy(layout->arena, label, -1);
    header.rank = MIN(header.rank, G_MAXUINT - 1);
    return header;
}

/* As a spreadsheet has it: each label stands under its metric, or under the gap that follows it. */
static gboolean
spread_aligned(PpLayout *layout, PpCells row, GArray *headers)
{
    const PpHeader *metric = NULL;

    for (guint i = 0; i < MAX(pp_cells_width(row), layout->width); i++) {
        PpHeader header =
            i < layout->width ? layout->headers[i] : pp_header_parse("", layout->arena);
        gboolean has_label = i < row.count && row.cells[i].length > 0;

        metric = header.role == PP_ROLE_VALUE ? &layout->headers[i] : metric;
        if (header.role <= PP_ROLE_BLANK && has_label) {
            if (metric == NULL) {
                return FALSE;
            }
            header = label_header(layout, *metric, row.cells[i].text);
        } else if (has_label && !g_str_equal(row.cells[i].text, header.text)) {
            return FALSE;
        }
        g_array_append_val(headers, header);
    }
    return TRUE;
}

/* As a browser copies it: the metrics side by side, then all the labels once for each metric. */
static gboolean
spread_periodic(PpLayout *layout, PpCells row, guint next_width, GArray *headers)
{
    guint metrics = 0;

    for (row.count = pp_cells_width(row); row.count > 0 && row.cells->length == 0; row.count--) {
        row.cells++;
    }
    for (guint i = 0; i < layout->width; i++) {
        metrics += layout->headers[i].role == PP_ROLE_VALUE;
        if (metrics > 0 && layout->headers[i].role == PP_ROLE_BLANK) {
            return FALSE;
        }
    }
    /* Under a lone metric nothing repeats, so only wider rows tell labels from a row. */
    if (metrics == 0 || row.count == 0 || row.count % metrics != 0 ||
        (metrics == 1 && next_width <= layout->width)) {
        return FALSE;
    }
    guint period = row.count / metrics;

    for (guint i = 0; i < row.count; i++) {
        if (row.cells[i].length == 0 ||
            !g_str_equal(row.cells[i].text, row.cells[i % period].text)) {
            return FALSE;
        }
    }
    for (guint i = 0; i < layout->width; i++) {
        gboolean is_metric = layout->headers[i].role == PP_ROLE_VALUE;

        for (guint run = 0; run < (is_metric ? period : 1); run++) {
            PpHeader header = is_metric
                                  ? label_header(layout, layout->headers[i], row.cells[run].text)
                                  : layout->headers[i];

            g_array_append_val(headers, header);
        }
    }
    return TRUE;
}

static gboolean
take_labels(PpLayout *layout, PpCells row, guint next_width)
{
    g_autoptr(GArray) headers = g_array_new(FALSE, FALSE, sizeof(PpHeader));

    if (!could_be_labels(layout, row) || row.count > PP_MAX_COLUMNS ||
        !(spread_periodic(layout, row, next_width, headers) ||
          spread_aligned(layout, row, headers))) {
        return FALSE;
    }
    layout->is_comparison = TRUE;
    layout->width = headers->len;
    layout->headers = pp_arena_keep(layout->arena, g_array_steal(headers, NULL));
    find_roles(layout);
    return TRUE;
}

/* "ms", "(ms)" or "[ms]". */
static const PpUnit *
unit_in(PpCell cell)
{
    gsize bracket = cell.length > 2 && strchr("([", cell.text[0]) != NULL;

    return pp_unit_find(cell.text + bracket, cell.length - 2 * bracket);
}

gboolean
pp_layout_is_row_of_units(const PpLayout *layout, PpCells row)
{
    gboolean has_unit = FALSE;

    for (guint i = 0; i < MIN(row.count, layout->width); i++) {
        if (layout->headers[i].role == PP_ROLE_VALUE && unit_in(row.cells[i]) != NULL) {
            has_unit = TRUE;
        } else if (pp_cell_value(row.cells[i], PP_MARK_POINT).kind != PP_CELL_MISSING) {
            return FALSE;
        }
    }
    return has_unit && pp_cells_width(row) <= layout->width;
}

static gboolean
take_units(PpLayout *layout, PpCells row)
{
    if (layout->is_comparison || !pp_layout_is_row_of_units(layout, row)) {
        return FALSE;
    }
    for (guint i = 0; i < MIN(row.count, layout->width); i++) {
        PpHeader *header = &layout->headers[i];
        const PpUnit *unit = unit_in(row.cells[i]);

        if (unit != NULL && header->unit == NULL) {
            *header = pp_header_parse(
                pp_arena_printf(layout->arena, "%s (%s)", header->text, unit->name), layout->arena);
        }
    }
    return TRUE;
}

gboolean
pp_layout_take_row(PpLayout *layout, PpCells row, guint next_width)
{
    return take_units(layout, row) ||
           (!layout->is_comparison && take_labels(layout, row, next_width));
}
