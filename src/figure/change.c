/* What got slower and faster from the baseline to another run, adding up to the total change. */
#include "analyse/comparison_wording.h"
#include "figure/shown_runs.h"
#include "layout/columns.h"
#include "layout/elide.h"

/* A row is drawn if it changes by this share of the larger total. */
static const double least_share_shown = 0.002;

typedef struct {
    PpChart *chart;
    const PpComparison *comparison;
    guint from, to; /* runs */
    PpTimeFormat format;
    guint name, before, after, bar, ratio; /* columns */
    gboolean has_slower, has_faster, has_noise;
} Change;

static guint
changed_run(const PpFigureRequest *request)
{
    const PpComparison *comparison = request->analysis->comparison;
    const guint choices[] = { request->run, comparison->best, comparison->worst, 0 };

    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (choices[i] != PP_NONE && choices[i] != comparison->baseline) {
            return choices[i];
        }
    }
    return 1;
}

static const char *
obstacle(const PpFigureRequest *request)
{
    return request->analysis->comparison == NULL ? "needs two runs, and this input has one" : NULL;
}

static const char *
tell_cause(const PpNarrator *narrator, guint run)
{
    const PpComparison *comparison = narrator->comparison;
    guint from = comparison->baseline;
    double change = comparison->totals[run] - comparison->totals[from];
    guint cause = change > 0 ? pp_explaining_row(comparison, run, from)
                             : pp_explaining_row(comparison, from, run);
    double part = cause != PP_NONE ? fabs(pp_row_loss(&comparison->rows[cause], from, run)) : NAN;

    if (!(part < 0.99 * fabs(change)) || comparison->is_scaling_study ||
        !pp_run_counts_time(pp_profile_run(narrator->profile, 0))) {
        return pp_tell_gap(narrator, run, from);
    }
    return pp_tell(
        narrator, "%s accounts for %s of the %s that %s %s against %s",
        pp_say_capitalized(narrator->arena, pp_tell_row(narrator, &comparison->rows[cause])),
        pp_tell_time(narrator, part), pp_tell_time(narrator, fabs(change)),
        pp_tell_run(narrator, run), change > 0 ? "loses" : "gains", pp_tell_run(narrator, from));
}

static PpCaption
caption(const PpFigureRequest *request, PpArena *arena)
{
    PpNarrator narrator = pp_narrator(request->analysis, arena);
    const PpComparison *comparison = narrator.comparison;
    guint run = changed_run(request);
    const char *from = pp_tell_run(&narrator, comparison->baseline);
    const char *to = pp_tell_run(&narrator, run);
    const char *title = tell_cause(&narrator, run);

    if (comparison->is_unrelated) {
        title = pp_tell(&narrator, "Each function in %s and in %s", from, to);
    } else if (pp_runs_tie(comparison, run, comparison->baseline)) {
        title = pp_tell(&narrator, "%s has the same total as %s, within %s",
                        pp_say_capitalized(arena, to), from,
                        pp_is_within_spread(comparison, NULL, run, comparison->baseline)
                            ? "the spread of repeated runs"
                            : "2%");
    }
    return (PpCaption){
        .title = title,
        .subtitle = pp_tell(&narrator, "The change in each function from %s to %s.", from, to),
    };
}

static guint
add_run_column(const Change *change, guint run)
{
    PpChart *chart = change->chart;
    const char *whole = pp_profile_run(chart->analysis->profile, run)->label;
    const char *other =
        pp_profile_run(chart->analysis->profile, change->from + change->to - run)->label;
    PpFont font = pp_header_font(chart->frame);
    const char *label = pp_say_name(chart->arena, whole);
    double most_width = (chart->is_narrow ? 6.5 : 11) * font.size;

    if (chart->is_export) {
        label = pp_arena_printf(chart->arena, PP_CODE("%s") ", %s", whole, change->format.unit);
    } else if (pp_text_width(chart->frame, font, label) > most_width) {
        label = pp_arena_keep(chart->arena, pp_elide(chart->frame, font, label,
                                                     pp_say_name(chart->arena, other), most_width));
    }
    return pp_table_add_column(chart->table,
                               (PpTableColumn){ .label = label, .kind = PP_CELLS_NUMBER });
}

static void
add_columns(Change *change)
{
    PpChart *chart = change->chart;

    change->name = pp_table_add_column(chart->table, (PpTableColumn){ .label = "Function" });
    change->before = add_run_column(change, change->from);
    change->after = add_run_column(change, change->to);
    change->bar = pp_table_add_column(
        chart->table,
        (PpTableColumn){
            .label = pp_arena_printf(chart->arena, "Change," PP_NBSP "%s", change->format.unit),
            .kind = PP_CELLS_BAR });
    change->ratio = pp_chart_add_secondary_column(
        chart, (PpTableColumn){ .label = pp_comparison_words(chart->analysis)->ratio,
                                .kind = PP_CELLS_NUMBER });
}

typedef struct {
    PpRowKind kind;
    const char *name, *full_name;
    double before, after;
    gboolean is_noise;
} Line;

static void
set_time(const Change *change, PpCell *cell, double time)
{
    pp_chart_set_time(change->chart, cell, change->format, time);
    if (isnan(time)) {
        cell->text = "NA";
        cell->ink = PP_INK_MUTED;
    }
}

static void
add_line(Change *change, Line line)
{
    PpChart *chart = change->chart;
    PpCell *cells = pp_table_add_row(chart->table, (PpTableRow){ .kind = (guint8)line.kind });
    PpCell *bar = &cells[change->bar];
    double growth = pp_or(line.after, 0) - pp_or(line.before, 0);
    gboolean has_ratio =
        line.kind == PP_ROW_TOTAL || pp_chart_parts_have_ratios(chart, change->from, change->to);
    double speedup = has_ratio ? pp_speedup_between(line.before, line.after) : NAN;
    PpSegment segment = { .value = growth, .ink = growth > 0 ? PP_INK_ACCENT : PP_INK_PRIMARY };

    cells[change->name].text = line.name;
    cells[change->name].full = line.full_name;
    set_time(change, &cells[change->before], line.before);
    set_time(change, &cells[change->after], line.after);
    pp_chart_set_time(chart, bar, change->format, growth);
    if (growth > 0 && strpbrk(bar->text, "123456789") != NULL) {
        bar->text = pp_arena_printf(chart->arena, "+%s", bar->text);
    }
    if (line.is_noise) {
        segment.ink = PP_INK_NEUTRAL;
        change->has_noise = TRUE;
    } else if (line.kind == PP_ROW_REST) {
        segment.ink = PP_INK_NEUTRAL_PALE;
    } else {
        change->has_slower |= growth > 0;
        change->has_faster |= growth < 0;
    }
    pp_table_add_segment(chart->table, bar, segment);
    pp_table_set_number(chart->table, &cells[change->ratio], speedup, pp_speedup(speedup));
}

static double
growth_of(const Change *change, gconstpointer row_pointer)
{
    return pp_row_loss(*(const PpComparedRow *const *)row_pointer, change->from, change->to);
}

static int
by_size(gconstpointer a, gconstpointer b, gpointer change)
{
    return pp_compare_falling(fabs(growth_of(change, a)), fabs(growth_of(change, b)));
}

/* What moves with the total comes first, largest first; what moves against it ends with its
 * largest. */
static int
by_direction(gconstpointer a, gconstpointer b, gpointer data)
{
    const Change *change = data;
    const double *totals = change->comparison->totals;
    int order = pp_compare_falling(growth_of(change, a), growth_of(change, b));

    return totals[change->to] >= totals[change->from] ? order : -order;
}

static GPtrArray *
choose_rows(Change *change)
{
    const PpComparison *comparison = change->comparison;
    double least =
        least_share_shown * MAX(comparison->totals[change->from], comparison->totals[change->to]);
    GPtrArray *rows = g_ptr_array_new();

    for (guint i = 0; i < comparison->kept_row_count; i++) {
        const PpComparedRow *row = &comparison->rows[i];
        double larger = fmax(row->cost[change->from], row->cost[change->to]);

        /* That a hot function stayed the same is worth seeing too. */
        if (pp_row_can_be_drawn(comparison, row) &&
            (fabs(pp_row_loss(row, change->from, change->to)) >= least || larger >= 25 * least ||
             (i == 0 && !isnan(larger)))) {
            g_ptr_array_add(rows, (gpointer)row);
        }
    }
    g_ptr_array_sort_with_data(rows, by_size, change);
    g_ptr_array_set_size(rows, (int)MIN(rows->len, change->chart->top));
    g_ptr_array_sort_with_data(rows, by_direction, change);
    return rows;
}

static void
add_rest(Change *change, const GPtrArray *shown)
{
    const PpComparison *comparison = change->comparison;
    g_autofree gboolean *is_shown = g_new0(gboolean, comparison->row_count);
    Line rest = { .kind = PP_ROW_REST, .before = NAN, .after = NAN };
    double drawn_before = 0;
    double drawn_after = 0;
    guint count = 0;

    for (guint i = 0; i < shown->len; i++) {
        const PpComparedRow *row = shown->pdata[i];

        is_shown[row - comparison->rows] = TRUE;
        drawn_before += pp_or(row->cost[change->from], 0);
        drawn_after += pp_or(row->cost[change->to], 0);
    }
    for (guint i = 0; i < comparison->row_count; i++) {
        const double *times = comparison->rows[i].time;

        if (!is_shown[i] && !isnan(pp_sum(times[change->from], times[change->to]))) {
            rest.before = pp_sum(rest.before, times[change->from]);
            rest.after = pp_sum(rest.after, times[change->to]);
            count++;
        }
    }
    if (comparison->goes_by_slowest_thread) {
        rest.before = pp_chart_rest_of_total(change->chart, change->from, drawn_before);
        rest.after = pp_chart_rest_of_total(change->chart, change->to, drawn_after);
    } else if (count == 0) {
        return;
    }
    rest.name = pp_chart_name_rest(change->chart, count);
    add_line(change, rest);
}

static void
add_legend(const Change *change)
{
    PpChart *chart = change->chart;

    if (change->has_faster && change->has_slower) {
        pp_chart_add_key(chart, (PpKey){ .label = pp_comparison_words(chart->analysis)->less,
                                         .look.ink = PP_INK_PRIMARY });
        pp_chart_add_key(chart, (PpKey){ .label = pp_comparison_words(chart->analysis)->more,
                                         .look.ink = PP_INK_ACCENT });
    }
    if (change->has_noise) {
        pp_chart_add_key(chart, (PpKey){ .label = "within the spread of repeated runs",
                                         .look.ink = PP_INK_NEUTRAL });
    }
}

static void
fill(PpChart *chart)
{
    const PpComparison *comparison = chart->analysis->comparison;
    guint from = comparison->baseline;
    guint to = changed_run(chart->request);
    Change change = {
        .chart = chart,
        .comparison = comparison,
        .from = from,
        .to = to,
        .format = pp_time_format(chart->arena, chart->breakdown->run,
                                 MAX(comparison->totals[from], comparison->totals[to])),
    };
    g_autoptr(GPtrArray) rows = choose_rows(&change);

    add_columns(&change);
    for (guint i = 0; i < rows->len; i++) {
        const PpComparedRow *row = rows->pdata[i];

        add_line(&change, (Line){ .name = pp_chart_name_compared_row(chart, row),
                                  .full_name = row->name,
                                  .before = row->cost[from],
                                  .after = row->cost[to],
                                  .is_noise = pp_is_within_spread(comparison, row, from, to) });
        if (isnan(row->cost[from] + row->cost[to]) && row->kind == PP_COMPARED_FUNCTION) {
            pp_chart_warn(chart, "NA: not in that profile; it may be inlined or renamed.");
        }
    }
    add_rest(&change, rows);
    add_line(&change, (Line){ .kind = PP_ROW_TOTAL,
                              .name = comparison->totals_are_stated ? "Total" : "Profiled total",
                              .before = comparison->totals[from],
                              .after = comparison->totals[to],
                              .is_noise = pp_is_within_spread(comparison, NULL, from, to) });
    add_legend(&change);
    pp_chart_note_which_thread(chart);
}

const PpFigureKind pp_change_figure = {
    .name = "change",
    .default_top = 14,
    .obstacle = obstacle,
    .caption = caption,
    .fill = fill,
};
