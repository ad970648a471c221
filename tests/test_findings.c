#include "base/rich.h"
#include "support/built_run.h"
#include "support/testing.h"

static guint
add_threaded_loop(BuiltRun *built, int id, double time, double threads, double slowest_time)
{
    guint loop =
        built_loop(built, (PpLoop){ .id = id, .lines = { "a.c", 3, 9 }, .level = PP_LEVEL_SINGLE },
                   time, time);

    built_loop_value(built, loop, PP_METRIC_THREADS, threads);
    built_loop_value(built, loop, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, slowest_time);
    return loop;
}

static void
add_category(BuiltRun *built, const char *name, double pct)
{
    g_array_append_vals(built->run->categories, &(PpMeasure){ name, pct }, 1);
}

PP_TEST(test_imbalance_is_bounded_by_the_slowest_thread)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_LOOPS);

    built_function(&built, "sweep", "app", NAN, NAN);
    built_loop_value(&built, add_threaded_loop(&built, 7, 60, 8, 80), PP_METRIC_SPEEDUP_BALANCED,
                     80.0 / 60);
    assert_contains(built_sentences(&built),
                    "the slowest thread takes 80.0 s, against 60.0 s on average");
    assert_near(pp_analysis_finding(built.analysis, 0)->speedup, 1.25, 1e-9);
}

PP_TEST(test_many_small_serial_loops_do_not_shrink_the_team)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_LOOPS);

    built_function(&built, "sweep", "app", NAN, NAN);
    add_threaded_loop(&built, 1, 80, 8, 80);
    built_function(&built, "set_up", "app", NAN, NAN);
    add_threaded_loop(&built, 2, 0.5, 1, 4);
    add_threaded_loop(&built, 3, 0.5, 1, 4);
    assert_contains(built_sentences(&built),
                    "set_up runs on one thread of eight and takes 8.0% of the run");
}

PP_TEST(test_speedups_are_of_the_stated_run_time)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built.run->wall_time = 40;
    built_function(&built, "blur", "app", 50, 10);
    built_function(&built, "load", "app", 50, 10);

    const char *said = built_sentences(&built);

    assert_contains(said, "blur takes 50% of the profiled time");
    assert_contains(said, "Samples cover only 20.0 s of the 40.0 s run");
    assert_near(pp_analysis_finding(built.analysis, 0)->speedup, 40.0 / 30, 1e-9);
}

PP_TEST(test_percentages_alone_give_no_seconds)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built.run->clock = NULL;
    built_function(&built, "solve", "", 75, NAN);
    built_function(&built, "write", "", 25, NAN);

    const char *said = built_sentences(&built);

    assert_lacks(said, PP_DASH);
    assert_contains(said, "only percentages");
    assert_int_equal(built.analysis->checks->len, 0);
    assert_true(isnan(pp_analysis_finding(built.analysis, 0)->saved_time));
    assert_near(pp_analysis_finding(built.analysis, 0)->speedup, 4, 1e-9);
}

PP_TEST(test_cycles_stay_cycles)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built.run->unit = "cycles";
    built_function(&built, "solve", "", NAN, 3e9);
    built_function(&built, "write", "", NAN, 1e9);

    const char *said = built_sentences(&built);

    assert_contains(said, "75.00% of the cycles (3.00 billion)");
    assert_contains(said, "key: 4.00 billion / cycles in all");
}

PP_TEST(test_rows_at_zero_rank_nothing)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "main", "app", 0, 0);
    assert_true(g_str_has_prefix(built_sentences(&built), "no-time: "));
    assert_int_equal(built.analysis->findings->len, 1);
}

PP_TEST(test_addresses_are_not_named_as_functions)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "0x0000000000001d4c", "app", 50, 5);
    built_function(&built, "0x0000000000001d5b", "app", 40, 4);
    built_function(&built, "main", "app", 10, 1);

    const char *said = built_sentences(&built);

    assert_true(g_str_has_prefix(said, "no-symbols: 90% of the time is in code without symbols"));
    assert_lacks(said, "0x");
}

PP_TEST(test_waiting_is_charged_to_the_runtime_and_not_to_a_symbol)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "omp_get_num_procs", "libgomp.so.1", 57, 57);
    built_function(&built, "move", "app", 43, 43);
    add_threaded_loop(&built, 1, 43, 4, 43);
    add_category(&built, "OMP", 57);
    add_category(&built, "Exe", 43);

    const char *said = built_sentences(&built);

    assert_true(
        g_str_has_prefix(said, "runtime-overhead: 57% of the time goes to the OpenMP runtime"));
    assert_lacks(said, "omp_get_num_procs");
    assert_lacks(said, "no-source");
}

PP_TEST(test_findings_are_about_the_selection)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "solve", "app", 90, 90);
    built_function(&built, "write", "app", 10, 10);
    built.grouping.only = g_regex_new("^wri", 0, 0, NULL);

    const char *said = built_sentences(&built);

    assert_contains(said, "write takes 10.0% of the time");
    assert_contains(said, "leaves out 1 function, with 90.00% of the time");
    assert_lacks(said, "solve");
}

PP_TEST(test_mistakes_in_options_are_explained)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);
    g_autoptr(GRegex) only = g_regex_new("nothing", 0, 0, NULL);
    g_autoptr(GError) error = NULL;

    built_function(&built, "solve", "app", 100, 9);
    assert_null(
        pp_analysis_new(built.profile, &(PpAnalysisOptions){ .baseline = "run_O" }, &error));
    assert_contains(error->message, "run_0");
    g_clear_error(&error);
    assert_null(
        pp_analysis_new(built.profile, &(PpAnalysisOptions){ .grouping.only = only }, &error));
    assert_contains(error->message, "such as solve");
}

PP_TEST(test_a_wide_spread_of_repeats_leads)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "solve", "app", 100, 10);
    g_array_append_vals(built.run->repeats, (double[]){ 10.1, 9.9, 10 }, 3);
    assert_contains(built_sentences(&built),
                    "stable: The run time is stable: 3 repeats agree within 2.0%");
    g_array_append_vals(built.run->repeats, (double[]){ 10, 12.9 }, 2);
    assert_true(g_str_has_prefix(built_sentences(&built),
                                 "unstable: The run time is unstable: 5 repeats spread by 30%"));
}

PP_TEST(test_checks_never_pass_by_default)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "solve", "app", 80, 0.16);
    built_function(&built, "exp", "libm.so.6", 20, 0.04);

    const char *said = built_sentences(&built);

    assert_contains(said, "fail: Run longer than 10 s / 0.20 s");
    assert_contains(said, "fail: libm under 10% / 20.00%");
    assert_contains(said, "unknown: “Others” under 20%");
    assert_contains(said, "The profile is short");
}

PP_TEST(test_rows_that_round_to_zero_percent_count_by_their_seconds)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_LOOPS);

    built_function(&built, "f", "app", NAN, NAN);
    built_loop(&built, (PpLoop){ .id = 0 }, 50, 500);
    for (int id = 1; id <= 10000; id++) {
        built_loop(&built, (PpLoop){ .id = id }, 0, 0.04);
    }
    const PpBreakdown *breakdown = built_breakdown(&built);

    assert_near(breakdown->profiled_time, 1000, 1e-6);
    assert_near(breakdown->listed_pct, 90, 1e-6);
    assert_near(breakdown->unlisted_time, 100, 1e-6);
}

PP_TEST(test_what_reading_left_out_is_counted)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);
    PpInput *input = pp_profile_input(built.profile, 0);

    built_function(&built, "solve", "app", 100, 10);
    input->skipped_lines = 1;
    input->redacted_paths = 15;

    const char *said = built_sentences(&built);

    assert_contains(said, "1 line was skipped in input.txt");
    assert_contains(said, "15 paths were removed");
}

PP_TEST(test_a_library_does_not_head_the_report_of_far_hotter_code)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "kernel", "app", 76, 76);
    add_threaded_loop(&built, 1, 76, 1, 76);
    built_function(&built, "random", "libmine.so", 24, 24);

    const char *said = built_sentences(&built);

    assert_true(g_str_has_prefix(said, "dominant-group: kernel takes 76%"));
    assert_contains(said, "24% of the time is spent in libmine.so");
}

PP_TEST(test_loops_that_cannot_gain_are_not_counted_as_work_to_do)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_LOOPS);

    built_function(&built, "f", "app", NAN, NAN);
    built_loop_value(&built, add_threaded_loop(&built, 1, 80, 1, 80),
                     PP_METRIC_SPEEDUP_FULLY_VECTORIZED, 1);
    built_loop_value(&built, add_threaded_loop(&built, 2, 10, 1, 10),
                     PP_METRIC_SPEEDUP_FULLY_VECTORIZED, 2);
    assert_contains(built_sentences(&built), "1 loop that could gain, in 1 function, takes 10.00%");
}

PP_TEST(test_a_function_saves_no_more_than_its_slowest_thread_spends)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function_value(&built, built_function(&built, "sweep", "app", 80, 8),
                         PP_METRIC_SLOWEST_INCLUSIVE_TIME, 5);
    built_function(&built, "fill", "app", 20, 2);
    assert_contains(built_sentences(&built), "5.00 s on its slowest thread");
    assert_near(pp_analysis_finding(built.analysis, 0)->speedup, 2, 1e-9);
}

PP_TEST(test_overhead_names_its_parts_and_says_when_it_is_inferred)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "solve", "app", 40, 4);
    built_function(&built, "poll", "libmpi.so.12", 40, 4);
    built_function(&built, "schedule", "[kernel.kallsyms]", 20, 2);

    const char *said = built_sentences(&built);

    assert_contains(said, "60% of the time goes to MPI and the system");
    assert_contains(said, "inferred from the names of modules");
}

PP_TEST(test_checks_use_the_summary_where_no_loop_is_listed)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "solve", "app", 100, 20);
    g_array_append_vals(built.run->global_metrics, &(PpMeasure){ "Time in analyzed loops (%)", 0 },
                        1);
    assert_contains(built_sentences(&built), "fail: Loops at least 30% / 0.00%");
}

PP_TEST(test_a_stated_time_gives_the_share_and_not_its_loops)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built.run->profiled_time = 10;
    built_function(&built, "solve", "app", NAN, 9);
    built_loop(&built, (PpLoop){ .id = 1 }, NAN, 5);
    assert_near(built_breakdown(&built)->groups[0].pct, 90, 1e-9);
}

PP_TEST(test_rows_that_round_to_zero_seconds_count_by_their_percentages)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);

    built_function(&built, "solve", "app", 80, 8);
    for (int i = 0; i < 500; i++) {
        built_function(&built, "tiny", "app", 0.04, 0);
    }
    assert_near(built_breakdown(&built)->listed_time, 10, 1e-6);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_imbalance_is_bounded_by_the_slowest_thread),
        cmocka_unit_test(test_many_small_serial_loops_do_not_shrink_the_team),
        cmocka_unit_test(test_speedups_are_of_the_stated_run_time),
        cmocka_unit_test(test_percentages_alone_give_no_seconds),
        cmocka_unit_test(test_cycles_stay_cycles),
        cmocka_unit_test(test_rows_at_zero_rank_nothing),
        cmocka_unit_test(test_addresses_are_not_named_as_functions),
        cmocka_unit_test(test_waiting_is_charged_to_the_runtime_and_not_to_a_symbol),
        cmocka_unit_test(test_findings_are_about_the_selection),
        cmocka_unit_test(test_mistakes_in_options_are_explained),
        cmocka_unit_test(test_a_wide_spread_of_repeats_leads),
        cmocka_unit_test(test_checks_never_pass_by_default),
        cmocka_unit_test(test_rows_that_round_to_zero_percent_count_by_their_seconds),
        cmocka_unit_test(test_what_reading_left_out_is_counted),
        cmocka_unit_test(test_a_library_does_not_head_the_report_of_far_hotter_code),
        cmocka_unit_test(test_loops_that_cannot_gain_are_not_counted_as_work_to_do),
        cmocka_unit_test(test_a_function_saves_no_more_than_its_slowest_thread_spends),
        cmocka_unit_test(test_overhead_names_its_parts_and_says_when_it_is_inferred),
        cmocka_unit_test(test_checks_use_the_summary_where_no_loop_is_listed),
        cmocka_unit_test(test_a_stated_time_gives_the_share_and_not_its_loops),
        cmocka_unit_test(test_rows_that_round_to_zero_seconds_count_by_their_percentages),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
