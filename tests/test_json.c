#include <string.h>

#include "analyse/labels.h"
#include "analyse/nest.h"
#include "profile/keys.h"
#include "read/read.h"
#include "support/testing.h"
#include "write/writer.h"

extern const PpWriter pp_json_writer;

/* Single quotes stand for double ones. */
#define WITH_RUN(members) "{'perfplate': 1, 'runs': [{" members "}]}"
#define LOOP(id, members) "{'id': " #id ", 'function': 'f', 'exclusive_pct': 1, " members "}"

static PpProfile *
read_json(const char *text, GError **error)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(PpProfile) profile = pp_profile_new();

    return pp_read_memory(profile, "in.json", json, strlen(json), 0, error)
               ? g_steal_pointer(&profile)
               : NULL;
}

static void
assert_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;

    assert_null(read_json(text, &error));
    assert_contains(error->message, message);
}

static char *
write_json(PpProfile *profile)
{
    pp_label_runs(profile);

    g_autoptr(PpAnalysis) analysis =
        pp_analysis_new(profile, &(PpAnalysisOptions){ .max_slowdown_pct = NAN }, NULL);
    GString *out = g_string_new(NULL);

    assert_non_null(analysis);
    assert_true(pp_json_writer.write(&(PpWriteJob){ .analysis = analysis }, out, NULL));
    return g_string_free(out, FALSE);
}

static void
assert_writes_itself(PpProfile *profile)
{
    g_autofree char *first = write_json(profile);
    g_autoptr(PpProfile) again = pp_profile_new();

    assert_true(pp_read_memory(again, "again.json", first, strlen(first), 0, NULL));

    g_autofree char *second = write_json(again);

    assert_string_equal(first, second);
}

PP_TEST(test_every_metric_and_fact_has_a_key)
{
    for (PpMetric metric = PP_METRIC_NONE + 1; metric < PP_METRIC_COUNT; metric++) {
        assert_non_null(pp_metric_keys[metric]);
    }
    for (PpFact fact = 0; fact < PP_FACT_COUNT; fact++) {
        assert_non_null(pp_fact_keys[fact]);
    }
}

PP_TEST(test_a_stored_version_1_file_opens)
{
    g_autofree char *path = pp_test_project_path("tests/fixtures/json/version-1.json");
    g_autoptr(PpProfile) profile = pp_profile_new();

    assert_true(pp_read_path(profile, path, 0, NULL));

    const PpRun *run = pp_profile_run(profile, 0);
    const PpInput *input = pp_profile_input(profile, 0);
    const GArray *regions = g_hash_table_lookup(run->loop_regions, NULL);

    assert_string_equal(input->name, "wave-results");
    assert_true(g_str_has_prefix(input->sha256, "0123456789abcdef"));
    assert_int_equal(input->skipped_lines, 2);
    assert_string_equal(input->notes->pdata[0], "One page was missing.");
    assert_string_equal(run->facts[PP_FACT_COMPILER], "GCC 14.2.0");
    assert_near(run->wall_time, 12.5, 0);
    assert_true(isnan(run->profiled_time));
    assert_int_equal(run->repeats->len, 3);
    assert_string_equal(pp_run_function(run, 0)->alias, "Step");
    assert_string_equal(pp_sheet_text(&run->function_values, PP_METRIC_COMPILE_OPTIONS, 0), "-O3");
    assert_near(pp_sheet_number(&run->loop_values, PP_METRIC_VECTORIZATION_PCT, 1), 25, 0);
    assert_int_equal(pp_run_loop(run, 1)->parent, 0);
    assert_int_equal(regions->len, 2);
    assert_writes_itself(profile);
}

PP_TEST(test_a_file_written_by_hand_reads)
{
    g_autoptr(PpProfile) profile = read_json(
        WITH_RUN(
            "'label': 'mine', 'wall_time_s': 10, 'wall_time_estimated': true, 'profiled_time_s': "
            "10, "
            "'functions': [{'name': 'f', 'module': 'app', 'coverage_pct': 80, 'time_s': 8}, "
            "{'name': '</script>', 'time_s': 1}], "
            "'loops': [{'id': 5, 'module': 'app', 'function': 'f', 'exclusive_pct': 70, 'parent': "
            "4, 'link': 'stated'}, "
            "{'id': 4, 'module': 'app', 'function': 'f', 'exclusive_pct': 5, 'parent': null}]"),
        NULL);
    const PpRun *run = pp_profile_run(profile, 0);
    g_autoptr(PpBreakdown) breakdown = pp_breakdown_new(run, &(PpGrouping){ 0 });
    g_autofree char *json = write_json(profile);

    assert_int_equal(run->functions->len, 2);
    assert_true(isnan(run->wall_time));
    assert_near(breakdown->listed_pct, 90, 1e-9);
    assert_int_equal(pp_breakdown_nest(breakdown)->nodes[0].parent, 1);
    assert_near(pp_breakdown_nest(breakdown)->nodes[1].inclusive_pct, 75, 0);
    assert_lacks(json, "</script>");
    assert_writes_itself(profile);
}

PP_TEST(test_other_units_have_no_seconds)
{
    g_autoptr(PpProfile) profile = read_json(
        WITH_RUN("'unit': 'cycles', 'weight': 900, 'functions': [{'name': 'f', 'weight': 450}]"),
        NULL);
    g_autofree char *json = write_json(profile);

    assert_contains(json, "\"profiled_time_s\": null");
    assert_contains(json, "\"coverage_pct\": 50, \"time_s\": null, \"weight\": 450");
    assert_writes_itself(profile);
}

PP_TEST(test_faults_are_named)
{
    assert_refused("{'perfplate': 2}", "version 2 of perfplate's JSON");
    assert_refused("{'traceEvents': []}", "is JSON without \"perfplate\"");
    assert_refused("{'perfplate': 1,\n'runs': [", "in.json:2: is not valid JSON (it is cut short)");
    assert_refused("{'perfplate': 1}\n\n{}", "more follows its end");
    assert_refused("{'perfplate': 1, 'runs': []}", "runs must hold at least one run");
    assert_refused("{'perfplate': 1, 'runs': [3]}", "runs[0] must be an object");
    assert_refused(WITH_RUN("'functions': [{'name': 'f'}]"),
                   "runs[0] has no function or loop with a time");
    assert_refused(WITH_RUN("'functions': [{'time_s': 1}]"),
                   "runs[0].functions[0].name is missing");
    assert_refused(WITH_RUN("'functions': [{'name': 'f', 'time_s': '1'}]"),
                   "time_s must be a number");
    assert_refused(WITH_RUN("'functions': [{'name': 'f', 'time_s': -1}]"), "no time or share");
    assert_refused(WITH_RUN("'functions': [{'name': 'f', 'time_s': 1e999}]"),
                   "must be a finite number");
    assert_refused(WITH_RUN("'functions': [{'name': 'f', 'values': [1]}]"), "one item per column");
    assert_refused(WITH_RUN("'input': 1"), "runs[0].input is 1, but");
}

PP_TEST(test_bad_links_are_named)
{
    assert_refused(WITH_RUN("'loops': [" LOOP(1, "'function_index': 0") "]"),
                   "loops[0].function_index is 0, but");
    assert_refused(WITH_RUN("'loops': [" LOOP(1, "'parent': 9") "]"),
                   "parent is not the id of a loop");
    assert_refused(WITH_RUN("'loops': [" LOOP(1, "'parent': 2") ", " LOOP(2, "'parent': 1") "]"),
                   "form a cycle");
    assert_refused(
        WITH_RUN("'loops': [" LOOP(1, "'parent': null") ", " LOOP(1, "'parent': null") "]"),
        "is that of an earlier loop");

    g_autoptr(GString) deep =
        g_string_new("{'perfplate': 1, 'runs': [{'loops': [" LOOP(0, "'parent': null"));

    for (int id = 1; id <= 256; id++) {
        g_string_append_printf(deep, ", {'id': %d, 'function': 'f', 'parent': %d}", id, id - 1);
    }
    assert_refused(g_string_append(deep, "]}]}")->str,
                   "loops[256] is nested deeper than the limit of 256");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_metric_and_fact_has_a_key),
        cmocka_unit_test(test_a_stored_version_1_file_opens),
        cmocka_unit_test(test_a_file_written_by_hand_reads),
        cmocka_unit_test(test_other_units_have_no_seconds),
        cmocka_unit_test(test_faults_are_named),
        cmocka_unit_test(test_bad_links_are_named),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
