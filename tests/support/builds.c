#include "support/builds.h"

#include "base/rich.h"
#include "support/testing.h"

static void
add_loop(PpProfile *profile, PpRun *run, const char *range, double time)
{
    char *dash = NULL;
    guint first = (guint)g_ascii_strtoull(range, &dash, 10);
    PpLoop loop = {
        .lines = { pp_profile_intern(profile, "a.c"), first,
                   (guint)g_ascii_strtoull(dash + 1, NULL, 10) },
        .id = (int)run->loops->len,
        .function = run->functions->len - 1,
        .parent = PP_NONE,
        .level = PP_LEVEL_SINGLE,
        .parent_is_stated = TRUE,
    };

    pp_column_set_number(pp_sheet_column(&run->loop_values, PP_METRIC_EXCLUSIVE_TIME, "Time"),
                         pp_run_add_loop(run, loop), time);
}

static void
add_function(PpProfile *profile, PpRun *run, const char *text, double time)
{
    g_auto(GStrv) parts = g_strsplit(text, "@", 2);
    PpFunction function = {
        .name = pp_profile_intern(profile, parts[0]),
        .module = pp_profile_intern(profile, parts[1] != NULL ? parts[1] : "app"),
        .input_row = run->functions->len,
    };

    pp_column_set_number(pp_sheet_column(&run->function_values, PP_METRIC_INCLUSIVE_TIME, "Time"),
                         pp_run_add_function(run, function), time);
}

PpRun *
pp_test_add_build(PpProfile *profile, const char *label, const char *rows)
{
    g_auto(GStrv) entries = g_strsplit(rows, "; ", -1);

    pp_profile_add_input(profile, label);
    PpRun *run = pp_profile_append_run(profile, label, (PpPlace){ 0 }, NULL);

    for (char **entry = entries; *entry != NULL; entry++) {
        g_auto(GStrv) sides = g_strsplit(*entry, "=", 2);
        double time = g_ascii_strtod(sides[1], NULL);

        if (g_str_has_prefix(sides[0], "loop ")) {
            add_loop(profile, run, sides[0] + sizeof "loop", time);
        } else {
            add_function(profile, run, sides[0], time);
        }
    }
    return run;
}

PpProfile *
pp_test_builds(const char *const *rows)
{
    PpProfile *profile = pp_profile_new();

    for (int i = 0; rows[i] != NULL; i++) {
        const char label[] = { (char)('a' + i), '\0' };

        pp_test_add_build(profile, label, rows[i]);
    }
    return profile;
}

PpAnalysis *
pp_test_compare(const PpProfile *profile)
{
    PpAnalysis *analysis =
        pp_analysis_new(profile, &(PpAnalysisOptions){ .max_slowdown_pct = NAN }, NULL);

    assert_non_null(analysis);
    return analysis;
}

const PpComparedRow *
pp_test_compared_row(const PpAnalysis *analysis, const char *name)
{
    for (guint i = 0; i < analysis->comparison->row_count; i++) {
        if (g_str_equal(analysis->comparison->rows[i].name, name)) {
            return &analysis->comparison->rows[i];
        }
    }
    return NULL;
}

const char *
pp_test_story(const PpAnalysis *analysis)
{
    g_autoptr(GString) story = g_string_new(NULL);

    for (guint i = 0; i < analysis->findings->len; i++) {
        const PpFinding *finding = pp_analysis_finding(analysis, i);

        g_string_append_printf(story, "%s: %s. %s\n", finding->rule, finding->title, finding->text);
    }
    for (guint i = 0; i < analysis->caveats->len; i++) {
        g_string_append_printf(story, "%s\n", (const char *)analysis->caveats->pdata[i]);
    }
    g_string_replace(story, PP_NBSP, " ", 0);
    return pp_arena_keep(analysis->arena, pp_rich_plain(story->str));
}
