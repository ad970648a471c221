#include "figure/subjects.h"

#include "analyse/nest.h"

const PpDash pp_link_dashes[] = {
    [PP_LINK_STATED] = PP_DASH_NONE,
    [PP_LINK_CERTAIN] = PP_DASH_NONE,
    [PP_LINK_LIKELY] = PP_DASH_DASHED,
    [PP_LINK_UNPLACED] = PP_DASH_DOTTED,
};

static guint
run_of(const PpFigureRequest *request)
{
    return request->run != PP_NONE ? request->run : request->analysis->main_run;
}

const PpBreakdown *
pp_request_breakdown(const PpFigureRequest *request)
{
    return request->analysis->breakdowns[run_of(request)];
}

PpSubject
pp_request_subject(const PpFigureRequest *request)
{
    if (request->of != PP_OF_DEFAULT) {
        return request->of;
    }
    return pp_request_breakdown(request)->run->listing == PP_LISTING_LOOPS ? PP_OF_LOOPS
                                                                           : PP_OF_FUNCTIONS;
}

guint
pp_chart_focus(const PpChart *chart)
{
    const PpFinding *finding = pp_analysis_finding(chart->analysis, 0);

    for (guint i = chart->frame->is_terse ? chart->analysis->findings->len : 0; i-- > 0;) {
        const PpFinding *each = pp_analysis_finding(chart->analysis, i);

        finding = g_strcmp0(each->figure, chart->request->kind) == 0 ? each : finding;
    }
    return finding->run == run_of(chart->request) ? finding->group : PP_NONE;
}

PpInk
pp_chart_group_ink(const PpChart *chart, guint group)
{
    if (group == pp_chart_focus(chart)) {
        return PP_INK_ACCENT;
    }
    return chart->breakdown->groups[group].has_source ? PP_INK_PRIMARY : PP_INK_NEUTRAL;
}

PpTableRow
pp_chart_group_row(const PpChart *chart, guint group)
{
    return (PpTableRow){ .kind = group == pp_chart_focus(chart) ? PP_ROW_FOCUS : PP_ROW_PLAIN };
}

void
pp_chart_stress(PpChart *chart, PpCell *cell, guint group)
{
    if (group == pp_chart_focus(chart) && cell->text != NULL) {
        cell->text = pp_arena_printf(chart->arena, PP_STRONG("%s"), cell->text);
        cell->ink = PP_INK_ACCENT;
    }
}

void
pp_chart_name_group(PpChart *chart, PpCell *cell, guint group)
{
    const PpGroup *named = &chart->breakdown->groups[group];

    cell->text = pp_say_label(chart->arena, named);
    cell->full = named->name;
    pp_chart_stress(chart, cell, group);
    if (named->name_is_doubtful) {
        pp_chart_warn_of_doubtful_name(chart);
    }
}

void
pp_chart_number_loop(PpChart *chart, PpCell *cell, guint loop)
{
    int id = pp_run_loop(chart->breakdown->run, loop)->id;

    pp_table_set_number(chart->table, cell, id, pp_compact(id, 0));
    cell->ink = PP_INK_MUTED;
}

void
pp_chart_locate_loop(PpChart *chart, PpCell *cell, guint loop)
{
    const PpRun *run = chart->breakdown->run;
    const PpLoop *located = pp_run_loop(run, loop);
    const char *lines = pp_say_lines(chart->arena, located->lines);
    const char *module = pp_run_function(run, located->function)->module;

    cell->ink = PP_INK_MUTED;
    if (lines != NULL) {
        cell->text = pp_arena_printf(chart->arena, PP_CODE("%s"), lines);
    } else if (*module != '\0') {
        cell->text =
            pp_arena_printf(chart->arena, "%s, no source", pp_say_module(chart->arena, module));
    } else {
        cell->text = "no source";
    }
}

const char *
pp_say_run_context(const PpFigureRequest *request, PpArena *arena)
{
    const PpBreakdown *breakdown = pp_request_breakdown(request);
    g_autoptr(GString) text = g_string_new(NULL);

    if (request->analysis->run_count > 1) {
        g_string_append_printf(text, ", run %s", pp_say_name(arena, breakdown->run->label));
    }
    if (breakdown->team_threads > 0) {
        g_string_append_printf(text, ", %s", pp_count(breakdown->team_threads, "thread").text);
    }
    if (!isnan(breakdown->profiled_time)) {
        g_string_append_printf(text, ", %s%s %s",
                               breakdown->profiled_time_is_estimated ? "about " : "",
                               pp_say_time(arena, breakdown->run, breakdown->profiled_time),
                               breakdown->profiled_time_is_sum ? "listed" : "profiled");
    }
    return text->len == 0
               ? ""
               : pp_arena_printf(arena, "%c%s.", g_ascii_toupper(text->str[2]), text->str + 3);
}

const char *
pp_chart_say_others(PpChart *chart, guint count, const char *noun, double largest_pct)
{
    const char *others = pp_say_others(chart->arena, count, noun);

    if (count == 1 || chart->is_narrow || isnan(largest_pct)) {
        return others;
    }
    /* Rounded up, so that it stays true. */
    return pp_arena_printf(chart->arena, "%s, none above %s", others,
                           pp_percent(ceil(100 * largest_pct - 1e-6) / 100).text);
}

const char *
pp_say_measure(const PpBreakdown *breakdown)
{
    return pp_run_counts_time(breakdown->run) ? "Time" : "Count";
}

const char *
pp_say_unlisted(const PpBreakdown *breakdown)
{
    double rounding = breakdown->run->functions->len * breakdown->run->resolution / 2;

    return breakdown->run->listing != PP_LISTING_LOOPS && breakdown->unlisted_pct <= rounding
               ? "Unlisted or rounded off"
               : "Not in the table";
}
