#include "figure/chart.h"

#include "figure/legend.h"
#include "figure/subjects.h"
#include "layout/grid.h"

PpChart *
pp_chart_new(const PpFigureRequest *request, const PpFrame *frame, guint top)
{
    PpChart *chart = g_new(PpChart, 1);
    PpTable *table = pp_table_new("row");

    *chart = (PpChart){
        .request = request,
        .analysis = request->analysis,
        .breakdown = pp_request_breakdown(request),
        .frame = frame,
        .top = top,
        .is_narrow = frame->width < 47 * frame->type.body,
        .strip = g_array_new(FALSE, FALSE, sizeof(PpSegment)),
        .keys = g_array_new(FALSE, FALSE, sizeof(PpKey)),
        .table = table,
        .notes = g_ptr_array_new(),
        .arena = table->arena,
    };
    return chart;
}

void
pp_chart_free(PpChart *chart)
{
    if (chart == NULL) {
        return;
    }
    g_array_unref(chart->strip);
    g_array_unref(chart->keys);
    g_ptr_array_unref(chart->notes);
    pp_table_free(chart->table);
    g_free(chart);
}

void
pp_chart_add_key(PpChart *chart, PpKey key)
{
    g_array_append_val(chart->keys, key);
}

void
pp_chart_add_to_strip(PpChart *chart, const char *name, PpSegment segment)
{
    if (segment.value >= 0.005) {
        segment.label =
            pp_arena_printf(chart->arena, "%s\n%s", name, pp_percent(segment.value).text);
        g_array_append_val(chart->strip, segment);
    }
}

void
pp_chart_explain(PpChart *chart, const char *sentence)
{
    if (!chart->is_narrow && !chart->is_export && !chart->frame->is_terse &&
        !chart->request->hides_notes) {
        pp_chart_warn(chart, sentence);
    }
}

void
pp_chart_warn(PpChart *chart, const char *sentence)
{
    if (!g_ptr_array_find_with_equal_func(chart->notes, sentence, g_str_equal, NULL)) {
        g_ptr_array_add(chart->notes, (gpointer)sentence);
    }
}

void
pp_chart_warn_of_doubtful_name(PpChart *chart)
{
    pp_chart_warn(chart,
                  "†" PP_NBSP "No source: the name may be only the nearest exported symbol.");
}

guint
pp_chart_add_secondary_column(PpChart *chart, PpTableColumn column)
{
    column.is_hidden = column.is_hidden || chart->frame->is_terse;
    column.drop_order = MAX(column.drop_order, 1);
    return pp_table_add_column(chart->table, column);
}

void
pp_chart_scale_to_rows(PpChart *chart, guint bar_column)
{
    const PpTable *table = chart->table;
    double longest = 0;

    for (guint row = 0; row < table->rows->len; row++) {
        if (pp_table_row(table, row)->kind < PP_ROW_REST) {
            longest =
                MAX(longest, pp_cell_bar_length(table, pp_table_cell(table, row, bar_column), 1));
        }
    }
    if (longest > 0 && pp_table_full_scale(table, bar_column) > 1.4 * longest) {
        pp_table_column(table, bar_column)->full_scale = 1.15 * longest;
    }
}

PpTimeFormat
pp_time_format(PpArena *arena, const PpRun *run, double largest)
{
    PpTimeFormat format = { .unit = pp_unit_symbol(run), .divisor = 1 };

    largest = fabs(pp_or(largest, 0));
    if (run->unit != NULL && largest >= 1e6) {
        format.divisor = largest >= 1e9 ? 1e9 : 1e6;
        format.unit =
            pp_arena_printf(arena, "%s %s", largest >= 1e9 ? "billion" : "million", run->unit);
    } else if (run->unit != NULL && largest >= 100) {
        return format;
    }
    if (largest / format.divisor < 500) {
        format.decimals = pp_time_decimals(run, largest);
    } else if (largest / format.divisor < 10000) {
        format.decimals = 1;
    }
    return format;
}

const char *
pp_time_header(PpChart *chart, PpTimeFormat format)
{
    return pp_arena_printf(chart->arena,
                           chart->breakdown->run->unit == NULL ? "Time," PP_NBSP "%s" : "In %s",
                           format.unit);
}

void
pp_chart_set_time(PpChart *chart, PpCell *cell, PpTimeFormat format, double time)
{
    pp_table_set_number(chart->table, cell, time / format.divisor, pp_time_numeral(format, time));
}

const char *
pp_chart_join_notes(const PpChart *chart)
{
    const char *text = NULL;

    for (guint i = 0; i < chart->notes->len; i++) {
        text = pp_arena_printf(chart->arena, "%s%s%s", i > 0 ? text : "", i > 0 ? " " : "",
                               (const char *)chart->notes->pdata[i]);
    }
    return text;
}

static void
draw_notes(const PpChart *chart, PpScene *scene)
{
    if (chart->notes->len > 0) {
        scene->height += (chart->frame->is_terse ? 0.3 : 0.7) * chart->frame->type.body;
        scene->height +=
            pp_paragraph_draw(scene, chart->frame, pp_small_font(chart->frame, PP_INK_MUTED),
                              pp_chart_join_notes(chart),
                              (PpMeasureBox){ .top = scene->height, .width = scene->width });
    }
}

PpScene *
pp_chart_draw(const PpChart *chart, const PpFigureKind *kind)
{
    PpScene *scene = pp_scene_new(chart->frame->width);
    PpFrame frame = *chart->frame;

    pp_strip_draw(chart, scene);
    pp_legend_draw(&frame, chart->keys, scene);
    if (kind->paint != NULL) {
        kind->paint(chart, scene);
    } else {
        /* The figure has folded its own rows. */
        frame.max_rows = G_MAXUINT;

        g_autoptr(PpGrid) grid = pp_grid_new(chart->table, &frame);

        scene->height += pp_grid_draw(grid, scene, 0, scene->height, 0, pp_grid_row_count(grid));
    }
    draw_notes(chart, scene);
    return scene;
}
