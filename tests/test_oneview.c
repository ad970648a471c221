/* ONE View's own output, in each of its layouts. */
#include "analyse/breakdown.h"
#include "support/reading.h"

#define FIXTURES "tests/fixtures/oneview/"
#define PAGES FIXTURES "single/RESULTS/wave_one_html/"
#define CSV_FILES FIXTURES "single/shared/"
#define STEP "step<double>(Grid<double>&, int)"

PP_TEST(test_pages_join_into_one_run)
{
    g_autoptr(PpProfile) profile = profile_of_file(FIXTURES "single", 0);
    const PpRun *run = pp_profile_run(profile, 0);
    const GArray *regions = g_hash_table_lookup(run->loop_regions, GUINT_TO_POINTER(0));

    assert_int_equal(run->functions->len, 3);
    assert_int_equal(run->loops->len, 3);
    assert_string_equal(pp_run_function(run, 0)->name, STEP);
    assert_string_equal(pp_run_function(run, 1)->name, "operator+");
    assert_string_equal(pp_sheet_text(&run->function_values, PP_METRIC_CATEGORIES, 2),
                        "OMP (%): 96.00, Others (%): 4.00");
    assert_true(pp_run_loop(run, 2)->parent_is_stated);
    assert_int_equal(pp_run_loop(run, 2)->parent, 0);
    assert_int_equal(pp_run_loop(run, 1)->level, PP_LEVEL_INNERMOST);
    assert_near(loop_value(run, 0, PP_METRIC_INCLUSIVE_PCT), 68, 0);
    assert_near(loop_value(run, 0, PP_METRIC_EXCLUSIVE_PCT), 3, 0);
    assert_near(loop_value(run, 0, PP_METRIC_ARRAY_ACCESS_PCT), NAN, 0);
    assert_near(loop_value(run, 1, PP_METRIC_ARRAY_ACCESS_PCT), 0, 0);
    assert_near(loop_value(run, 1, PP_METRIC_SPEEDUP_FULLY_VECTORIZED), 3.2, 0);
    assert_int_equal(regions->len, 2);
    assert_int_equal(g_array_index(regions, PpLines, 1).first_line, 36);
    assert_string_equal(g_array_index(regions, PpLines, 1).file, "wave.cpp");
}

PP_TEST(test_summary_gives_facts_but_no_host_or_user)
{
    g_autoptr(PpProfile) profile = profile_of_file(FIXTURES "single", 0);
    const PpRun *run = pp_profile_run(profile, 0);
    const char *const facts[] = { "wave",         "2025-05-06 07:08:09",
                                  "MAQAO 2.21.1", "Example CPU 9000",
                                  "ZEN_V4",       "GCC 13.2.0",
                                  "-O3 -I<path>" };

    for (gsize i = 0; i < G_N_ELEMENTS(facts); i++) {
        assert_string_equal(run->facts[i], facts[i]);
    }
    assert_near(run->wall_time, 12.5, 0);
    assert_near(run->profiled_time, 10, 0);
    assert_int_equal(run->threads, 4);
    assert_near(measure_named(run->categories, "Exe"), 90, 0);
    assert_near(measure_named(run->categories, "MPI"), 0, 0);
    assert_near(measure_named(run->global_metrics, "Fully Vectorised - Potential Speedup"), 1.81,
                0);
    assert_false(g_hash_table_contains(profile->interned, "secrethost"));
}

PP_TEST(test_any_way_into_the_pages_will_do)
{
    g_autoptr(PpProfile) experiment = profile_of_file(FIXTURES "single", 0);
    g_autoptr(PpProfile) folder = profile_of_file(PAGES, 0);
    g_autoptr(PpProfile) front = profile_of_file(PAGES "index.html", 0);
    g_autoptr(PpProfile) tree = profile_of_file(PAGES "fcts_and_loops.html", 0);
    g_autoptr(PpProfile) index = profile_of_file(PAGES "loops_index.html", 0);
    g_autofree char *refusal = refusal_of_file(PAGES "application.html");

    assert_string_equal(pp_profile_input(folder, 0)->sha256,
                        pp_profile_input(experiment, 0)->sha256);
    assert_string_equal(pp_profile_input(front, 0)->sha256,
                        pp_profile_input(experiment, 0)->sha256);
    assert_int_equal(pp_profile_run(tree, 0)->loops->len, 3);
    assert_int_equal(pp_profile_run(index, 0)->listing, PP_LISTING_LOOPS);
    assert_string_equal(pp_run_function(pp_profile_run(index, 0), 0)->name, STEP);
    assert_contains(refusal, "the page has no table of functions or loops");
}

PP_TEST(test_oldest_pages)
{
    g_autoptr(PpProfile) profile = profile_of_file(FIXTURES "old", 0);
    const PpRun *run = pp_profile_run(profile, 0);

    assert_int_equal(run->functions->len, 1);
    assert_string_equal(pp_run_function(run, 0)->name, "sum<float>(float const*)");
    assert_near(loop_value(run, 0, PP_METRIC_EXCLUSIVE_PCT), 10, 0);
    assert_near(loop_value(run, 1, PP_METRIC_SPEEDUP_NO_SCALAR_INTEGER), 1.25, 0);
    assert_string_equal(pp_run_loop(run, 1)->lines.file, "dot.c");
    assert_int_equal(pp_run_loop(run, 1)->lines.last_line, 6);
    assert_near(measure_named(run->categories, "MPI"), 10, 1e-9);
}

PP_TEST(test_zero_on_no_thread_is_absent_from_a_run)
{
    g_autoptr(PpProfile) profile = profile_of_file(FIXTURES "multirun", 0);
    const PpRun *one = pp_profile_run(profile, 0);
    const PpRun *two = pp_profile_run(profile, 1);

    assert_int_equal(one->functions->len, 1);
    assert_int_equal(pp_run_function(one, 0)->input_row, pp_run_function(two, 1)->input_row);
    assert_int_equal(pp_run_loop(two, 0)->function, 1);
    assert_string_equal(two->label, "2T");
    assert_string_equal(two->facts[PP_FACT_APPLICATION], "heat");
    assert_string_equal(two->facts[PP_FACT_SETTINGS], "OMP_NUM_THREADS=2");
    assert_near(two->wall_time, 5.2, 0);
    assert_string_equal(((PpColumn *)two->function_values.columns->pdata[3])->header, "Efficiency");
    assert_near(pp_column_number(two->function_values.columns->pdata[3], 1), 0.9, 0);
}

PP_TEST(test_comparison_pages)
{
    g_autoptr(PpProfile) profile = profile_of_file(FIXTURES "comparison", 0);
    const PpRun *gcc = pp_profile_run(profile, 0);
    const PpRun *clang = pp_profile_run(profile, 1);

    assert_string_equal(gcc->label, "gcc");
    assert_int_equal(gcc->functions->len, 1);
    assert_string_equal(pp_run_function(gcc, 0)->name, "relax<int>(std::vector<int>&)");
    assert_string_equal(gcc->facts[PP_FACT_FLAGS], "-O2");
    assert_near(function_value(clang, 1, PP_METRIC_INCLUSIVE_TIME), 1, 0);
    assert_string_equal(clang->facts[PP_FACT_COMPILER], "Clang 18.1.3");
    assert_string_equal(clang->facts[PP_FACT_MACHINE], "Example CPU 9000");
}

PP_TEST(test_stability_has_each_repetition_or_their_summary)
{
    g_autoptr(PpProfile) whole = profile_of_file(FIXTURES "stability", 0);
    g_autoptr(PpProfile) pages = profile_of_file(FIXTURES "stability/RESULTS", 0);
    const PpRun *run = pp_profile_run(whole, 0);

    assert_int_equal(whole->runs->len, 1);
    assert_int_equal(run->repeats->len, 4);
    assert_near(g_array_index(run->repeats, double, 0), 2.1, 0);
    assert_near(function_value(run, 0, PP_METRIC_REPEATS_MIN_TIME), 1.9, 0);
    assert_near(loop_value(run, 0, PP_METRIC_REPEATS_MAX_TIME), 2.35, 0);
    assert_string_equal(pp_run_loop(run, 0)->lines.file, "fir.c");
    assert_int_equal(pp_profile_run(pages, 0)->repeats->len, 3);
    assert_int_equal(pp_profile_run(pages, 0)->repeat_count, 4);
}

PP_TEST(test_csv_files_join_without_pages)
{
    g_autoptr(PpProfile) profile = profile_of_file(CSV_FILES, 0);
    const PpRun *run = pp_profile_run(profile, 0);
    g_autofree char *refusal = refusal_of_file(CSV_FILES "run_0/expert_run.csv");

    assert_int_equal(run->functions->len, 3);
    assert_int_equal(run->loops->len, 2);
    assert_near(function_value(run, 0, PP_METRIC_INCLUSIVE_PCT), 70.0012, 0);
    assert_near(run->resolution, 0, 0);
    assert_near(run->wall_time, 12.5, 0);
    assert_near(loop_value(run, 0, PP_METRIC_VECTORIZATION_PCT), 25, 0);
    assert_int_equal(pp_run_loop(run, 1)->lines.last_line, 40);
    assert_near(measure_named(run->categories, "OMP"), 10, 0);
    assert_string_equal(pp_sheet_text(&run->function_values, PP_METRIC_CATEGORIES, 2),
                        "OMP (%): 100.00");
    assert_string_equal(run->facts[PP_FACT_PROFILER], "MAQAO 2.21.1");
    assert_contains(refusal, "lists no functions or loops");
}

PP_TEST(test_files_of_one_run_passed_apart_are_one_input)
{
    const char *const files[] = { FIXTURES "old", CSV_FILES "run_0/expert_loops.csv",
                                  CSV_FILES "lprof_run_0/lprof_functions.csv",
                                  CSV_FILES "lprof_run_0/lprof_loops.csv" };
    g_autoptr(PpProfile) profile = pp_profile_new();

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = pp_test_project_path(files[i]);

        assert_true(pp_read_path(profile, path, 0, NULL));
    }
    const PpRun *run = pp_profile_run(profile, 1);

    assert_int_equal(profile->inputs->len, 2);
    assert_int_equal(profile->runs->len, 2);
    assert_int_equal(run->input, 1);
    assert_int_equal(run->functions->len, 3);
    assert_near(loop_value(run, 0, PP_METRIC_VECTORIZATION_PCT), 25, 0);
}

PP_TEST(test_text_report_places_only_the_loops_that_it_can)
{
    g_autoptr(PpProfile) profile = profile_of_file(FIXTURES "text-report.txt", 0);
    const PpRun *run = pp_profile_run(profile, 0);

    assert_string_equal(pp_run_function(run, 1)->name, "operator|");
    assert_int_equal(pp_run_loop(run, 0)->function, 0);
    assert_string_equal(pp_run_function(run, pp_run_loop(run, 1)->function)->name,
                        "unknown_function");
    assert_near(run->wall_time, 5.5, 0);
    assert_near(measure_named(run->categories, "Math"), 10, 0);
    assert_near(measure_named(run->global_metrics, "Fully Vectorized - Potential Speedup"), 2.25,
                0);

    PpBreakdown *breakdown = pp_breakdown_new(run, &(PpGrouping){ 0 });

    assert_near(breakdown->listed_pct, 100, 1e-9);
    pp_breakdown_free(breakdown);
}

PP_TEST(test_a_page_cut_anywhere_is_refused)
{
    g_autofree char *path = pp_test_project_path(PAGES "fcts_and_loops.html");
    g_autofree char *text = NULL;
    gsize length = 0;

    assert_true(g_file_get_contents(path, &text, &length, NULL));
    for (length -= strlen("</html>\n"); length > 30; length -= 7) {
        text[length] = '\0';
        assert_text_refused(text, "the page is cut short");
    }
}

static char *
page_of_nested_loops(int depth)
{
    g_autoptr(GString) id = g_string_new("_tr_1_1");
    GString *page =
        g_string_new("<table><tr><th>Name<th>Coverage (%)<tr id='_tr_1_1'><td>f<td>100\n");

    for (int i = 0; i < depth; i++) {
        g_string_append_printf(page, "<tr id='%s'><td>Loop %d - - a<td>0\n",
                               g_string_append(id, "_1")->str, i);
    }
    return g_string_free(g_string_append(page, "</table>"), FALSE);
}

PP_TEST(test_nests_past_the_limit_are_refused)
{
    g_autofree char *deepest = page_of_nested_loops(256);
    g_autofree char *too_deep = page_of_nested_loops(257);
    g_autoptr(PpProfile) profile = profile_of_text(deepest);

    assert_int_equal(pp_run_loop(pp_profile_run(profile, 0), 255)->parent, 254);
    assert_text_refused(too_deep, "t.txt:258: loops are nested deeper than the limit of 256");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pages_join_into_one_run),
        cmocka_unit_test(test_summary_gives_facts_but_no_host_or_user),
        cmocka_unit_test(test_any_way_into_the_pages_will_do),
        cmocka_unit_test(test_oldest_pages),
        cmocka_unit_test(test_zero_on_no_thread_is_absent_from_a_run),
        cmocka_unit_test(test_comparison_pages),
        cmocka_unit_test(test_stability_has_each_repetition_or_their_summary),
        cmocka_unit_test(test_csv_files_join_without_pages),
        cmocka_unit_test(test_files_of_one_run_passed_apart_are_one_input),
        cmocka_unit_test(test_text_report_places_only_the_loops_that_it_can),
        cmocka_unit_test(test_a_page_cut_anywhere_is_refused),
        cmocka_unit_test(test_nests_past_the_limit_are_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
