#include "support/built_run.h"

#include "base/rich.h"
#include "support/testing.h"

BuiltRun
built_run(PpListing listing)
{
    BuiltRun built = { .profile = pp_profile_new(), .said = g_string_new(NULL) };

    pp_profile_add_input(built.profile, "input.txt");
    built.run = pp_profile_append_run(built.profile, "run_0", (PpPlace){ 0 }, NULL);
    built.run->listing = listing;
    built.run->resolution = 0.01;
    built.run->clock = pp_profile_intern(built.profile, "ONE View");
    return built;
}

void
built_run_clear(BuiltRun *built)
{
    pp_analysis_free(built->analysis);
    pp_profile_free(built->profile);
    g_string_free(built->said, TRUE);
    g_clear_pointer(&built->grouping.only, g_regex_unref);
}

void
built_function_value(BuiltRun *built, guint function, PpMetric metric, double value)
{
    pp_column_set_number(pp_sheet_column(&built->run->function_values, metric, ""), function,
                         value);
}

void
built_loop_value(BuiltRun *built, guint loop, PpMetric metric, double value)
{
    pp_column_set_number(pp_sheet_column(&built->run->loop_values, metric, ""), loop, value);
}

guint
built_function(BuiltRun *built, const char *name, const char *module, double pct, double time)
{
    guint index = pp_run_add_function(
        built->run, (PpFunction){ .name = pp_profile_intern(built->profile, name),
                                  .module = pp_profile_intern(built->profile, module) });

    built_function_value(built, index, PP_METRIC_INCLUSIVE_PCT, pct);
    built_function_value(built, index, PP_METRIC_INCLUSIVE_TIME, time);
    return index;
}

guint
built_loop(BuiltRun *built, PpLoop loop, double pct, double time)
{
    loop.function = built->run->functions->len - 1;
    loop.lines.file = pp_profile_intern(built->profile, loop.lines.file);

    guint index = pp_run_add_loop(built->run, loop);

    built_loop_value(built, index, PP_METRIC_EXCLUSIVE_PCT, pct);
    built_loop_value(built, index, PP_METRIC_EXCLUSIVE_TIME, time);
    return index;
}

const PpBreakdown *
built_breakdown(BuiltRun *built)
{
    PpAnalysisOptions options = { .grouping = built->grouping, .max_slowdown_pct = NAN };

    pp_analysis_free(built->analysis);
    built->analysis = pp_analysis_new(built->profile, &options, NULL);
    assert_non_null(built->analysis);
    return built->analysis->breakdowns[0];
}

static const char *
or_nothing(const char *text)
{
    return text != NULL ? text : "";
}

const char *
built_sentences(BuiltRun *built)
{
    static const char *const results[] = { "pass", "fail", "unknown" };
    g_autoptr(GString) rich = g_string_new(NULL);

    built_breakdown(built);

    const PpAnalysis *analysis = built->analysis;

    for (guint i = 0; i < analysis->findings->len; i++) {
        const PpFinding *finding = pp_analysis_finding(analysis, i);

        g_string_append_printf(rich, "%s: %s | %s | %s | %s | %s\n", finding->rule, finding->title,
                               finding->text, or_nothing(finding->action),
                               or_nothing(finding->place), finding->evidence);
    }
    for (guint i = 0; i < analysis->key_figures->len; i++) {
        PpKeyFigure figure = g_array_index(analysis->key_figures, PpKeyFigure, i);

        g_string_append_printf(rich, "key: %s / %s\n", figure.value, figure.label);
    }
    for (guint i = 0; i < analysis->checks->len; i++) {
        PpCheck check = g_array_index(analysis->checks, PpCheck, i);

        g_string_append_printf(rich, "%s: %s / %s\n", results[check.result], check.label,
                               check.value);
    }
    for (guint i = 0; i < analysis->caveats->len; i++) {
        g_string_append_printf(rich, "caveat: %s\n", (const char *)analysis->caveats->pdata[i]);
    }
    g_autofree char *plain = pp_rich_plain(rich->str);

    g_string_assign(built->said, plain);
    g_string_replace(built->said, PP_NBSP, " ", 0);
    return built->said->str;
}
