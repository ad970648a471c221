#include "support/builds.h"
#include "support/testing.h"

static void
assert_story(PpProfile *owned, const char *wanted, const char *unwanted)
{
    g_autoptr(PpProfile) profile = owned;
    g_autoptr(PpAnalysis) analysis = pp_test_compare(profile);

    assert_contains(pp_test_story(analysis), wanted);
    assert_lacks(pp_test_story(analysis), unwanted);
}

static void
assert_verdict(PpProfile *owned, gboolean has_slowdown, const char *wanted)
{
    g_autoptr(PpProfile) profile = owned;
    g_autoptr(PpAnalysis) analysis =
        pp_analysis_new(profile, &(PpAnalysisOptions){ .max_slowdown_pct = 5 }, NULL);

    assert_non_null(analysis);
    assert_int_equal(analysis->has_slowdown, has_slowdown);
    assert_contains(pp_test_story(analysis), wanted);
}

static void
assert_check_refused(PpProfile *owned, const char *cause)
{
    g_autoptr(PpProfile) profile = owned;
    g_autoptr(GError) error = NULL;

    assert_null(pp_analysis_new(profile, &(PpAnalysisOptions){ .max_slowdown_pct = 5 }, &error));
    assert_contains(error->message, cause);
}

static PpProfile *
with_threads_doubling(PpProfile *profile)
{
    for (guint run = 0; run < profile->runs->len; run++) {
        pp_profile_run(profile, run)->threads = 1U << run;
    }
    return profile;
}

static PpProfile *
with_fact(PpProfile *profile, PpFact fact, const char *first, const char *second)
{
    pp_profile_run(profile, 0)->facts[fact] = pp_profile_intern(profile, first);
    pp_profile_run(profile, 1)->facts[fact] = pp_profile_intern(profile, second);
    return profile;
}

static PpProfile *
with_slowest_threads(PpProfile *profile, const double *times)
{
    for (guint i = 0; i < profile->runs->len; i++) {
        PpRun *run = pp_profile_run(profile, i);
        PpColumn *column =
            pp_sheet_column(&run->function_values, PP_METRIC_SLOWEST_INCLUSIVE_TIME, "Max");

        for (guint row = 0; row < run->functions->len; row++) {
            pp_column_set_number(column, row, *times++);
        }
    }
    return profile;
}

static PpProfile *
with_first_repeated(PpProfile *profile, double least, double most)
{
    g_array_append_val(pp_profile_run(profile, 0)->repeats, least);
    g_array_append_val(pp_profile_run(profile, 0)->repeats, most);
    return profile;
}

PP_TEST(test_the_title_names_the_best_build_and_the_cause)
{
    assert_story(PP_BUILDS("f=8; g=2", "f=4; g=1"),
                 "b is 2.00× faster than a; f accounts for 80% of the gap", "regression");
    assert_story(PP_BUILDS("f=4; g=1", "f=8; g=2"), "a is 2.00× faster than b", "tie");
}

PP_TEST(test_builds_within_two_percent_tie)
{
    assert_story(PP_BUILDS("f=10", "f=10.2"), "a and b take the same time, within 2%", "faster");
    assert_story(PP_BUILDS("f=20", "f=10", "f=10.1"), "b ties with c as the best", "Second");
}

PP_TEST(test_stated_totals_win_over_sampled_time)
{
    PpProfile *profile = PP_BUILDS("f=60", "f=1");

    pp_profile_run(profile, 0)->wall_time = 64;
    pp_profile_run(profile, 1)->wall_time = 8;
    assert_story(profile, "b is 8.00× faster than a", "60.0×");
}

PP_TEST(test_a_function_is_not_blamed_for_what_may_be_inlined_in_it)
{
    assert_story(PP_BUILDS("host=0.1; guest=4; k=5", "host=5; k=5.2"), "a is 1.12× faster than b.",
                 "host");
    assert_story(PP_BUILDS("extra=5; k=5", "k=5"), "may be inlined or renamed", "accounts for");
}

PP_TEST(test_unrelated_programs_are_not_ranked)
{
    assert_story(PP_BUILDS("main=1; f=9", "main=1; g=3"), "too few functions in common", "faster");
}

PP_TEST(test_only_flags_that_differ_are_shown)
{
    assert_story(with_fact(PP_BUILDS("f=2", "f=1"), PP_FACT_FLAGS, "-g -O2 -D N=1 -o a.o",
                           "-g -O3 -DN=1 -I/inc -x host"),
                 "b adds -O3 and -x host; a adds -O2.", "-DN");
}

PP_TEST(test_other_threads_or_machines_are_warned_of)
{
    assert_story(
        with_threads_doubling(with_fact(PP_BUILDS("f=2", "f=1"), PP_FACT_COMPILER, "GCC", "icx")),
        "Thread counts differ. a has 1 thread and b has 2 threads", "efficiency");
    assert_story(with_fact(PP_BUILDS("f=2", "f=1"), PP_FACT_MACHINE, "Xeon", "EPYC"),
                 "a takes 2.00 s. They ran on different machines.", "threads");
    assert_story(with_fact(PP_BUILDS("f=2", "f=1"), PP_FACT_MACHINE, "Xeon", "EPYC"),
                 "Machines differ. a ran on Xeon and b on EPYC", "Thread counts");
}

PP_TEST(test_a_scaling_study_says_where_it_stops)
{
    assert_story(with_threads_doubling(PP_BUILDS("f=8", "f=5", "f=4", "f=5")),
                 "8 threads are slower than 4, by 25%", "build");
    assert_story(with_threads_doubling(PP_BUILDS("f=8; s=4", "f=4; s=4", "f=2; s=4", "f=1; s=4")),
                 "s still takes 80% of the time on 8 threads", "slower");
    assert_story(with_threads_doubling(PP_BUILDS("f=8", "f=4", "f=2.5")),
                 "4 threads give a speedup of 3.20× over 1, an efficiency of 80%", "scaling-stops");
}

PP_TEST(test_a_difference_inside_the_spread_is_no_change)
{
    assert_story(with_first_repeated(PP_BUILDS("f=10", "f=11.5"), 9, 12),
                 "within the spread of repeated runs", "regression");
    assert_verdict(with_first_repeated(PP_BUILDS("f=10", "f=11.5"), 9, 12), FALSE, "spread");
    assert_verdict(with_first_repeated(PP_BUILDS("f=10", "f=12.5"), 9, 12), TRUE, "25% slower");
}

PP_TEST(test_a_check_fails_only_past_its_limit)
{
    assert_verdict(PP_BUILDS("f=1", "f=1.05"), FALSE, "Check passed: b is 5.0% slower than a");
    assert_verdict(PP_BUILDS("f=1", "f=1.06"), TRUE, "The time is lost in f (+0.06 s)");
    assert_verdict(PP_BUILDS("f=1", "f=1"), FALSE, "b is just as fast as a");
}

PP_TEST(test_a_check_fails_on_a_function_that_loses_a_hundredth_of_the_total)
{
    assert_verdict(PP_BUILDS("f=98; g=2", "f=90; g=3"), TRUE, "Check failed: g is 50% slower in b");
    assert_verdict(PP_BUILDS("f=98; g=2", "f=90; g=2.9"), FALSE, "Check passed");
    assert_verdict(PP_BUILDS("f=100", "f=90; fresh=12"), FALSE, "Check passed");
}

PP_TEST(test_a_check_refuses_what_it_cannot_judge)
{
    PpProfile *in_cycles = PP_BUILDS("f=1", "f=1");
    PpProfile *two_clocks = PP_BUILDS("f=1", "f=1");

    pp_profile_run(in_cycles, 1)->unit = pp_profile_intern(in_cycles, "cycles");
    pp_profile_run(two_clocks, 0)->clock = pp_profile_intern(two_clocks, "gprof");
    pp_profile_run(two_clocks, 1)->clock = pp_profile_intern(two_clocks, "ONE View");
    assert_check_refused(in_cycles, "in seconds, with \"b\", in cycles");
    assert_check_refused(two_clocks, "timed by gprof");
    assert_check_refused(PP_BUILDS("f=1", "f=0"), "has no time");
    assert_check_refused(PP_BUILDS("f=9; memcpy=1", "g=5; memcpy=1"), "no function in common");
    assert_check_refused(PP_BUILDS("f=1"), "hold 1 run;");
    assert_check_refused(PP_BUILDS("f=1", "f=1", "f=1"), "hold 3 runs;");
}

/* Eight threads: `sweep` takes 8 s on each, while `fill` on one grows from 0.8 s to 8 s. */
static PpProfile *
serial_code_grows(void)
{
    return with_slowest_threads(PP_BUILDS("sweep=8.69; fill=0.11", "sweep=14.22; fill=1.78"),
                                (double[]){ 8, 0.8, 8, 8 });
}

PP_TEST(test_parallel_code_is_not_blamed_for_threads_that_sleep)
{
    assert_story(serial_code_grows(), "whose slowest thread spends 7.20 s more in fill",
                 "sweep is");
    assert_verdict(serial_code_grows(), TRUE, "time is lost in fill (+7.20 s).");
    assert_story(with_slowest_threads(PP_BUILDS("f=8", "f=4"), (double[]){ 9, 4.5 }),
                 "f accounts for the whole gap", "slowest thread");
}

PP_TEST(test_every_action_names_its_subject)
{
    g_autoptr(PpProfile) profile = PP_BUILDS("first=8; second=4", "first=16; second=5");
    g_autoptr(PpAnalysis) analysis = pp_test_compare(profile);

    assert_contains(pp_analysis_finding(analysis, 1)->action, "first");
    assert_contains(pp_analysis_finding(analysis, 2)->action, "second");
}

PP_TEST(test_a_cause_gains_no_more_than_the_gap)
{
    g_autoptr(PpProfile) profile = PP_BUILDS("f=9; g=1", "f=1; g=4");
    g_autoptr(PpAnalysis) analysis = pp_test_compare(profile);

    assert_near(pp_analysis_finding(analysis, 1)->speedup, 2, 1e-9);
}

PP_TEST(test_a_like_name_with_another_share_is_no_match)
{
    assert_story(PP_BUILDS("f=90; exp=0.1", "f=90; exp_reduced=20"), "may be inlined", "guess");
}

PP_TEST(test_events_that_are_no_time_are_not_called_fast)
{
    g_autoptr(PpProfile) profile = PP_BUILDS("f=900", "f=300");

    for (guint run = 0; run < 2; run++) {
        pp_profile_run(profile, run)->unit = pp_profile_intern(profile, "cache misses");
    }
    g_autoptr(PpAnalysis) analysis = pp_test_compare(profile);

    assert_contains(pp_test_story(analysis), "b is 3.00× lower than a");
    assert_lacks(pp_test_story(analysis), "time");
    for (guint i = 0; i < analysis->findings->len; i++) {
        assert_true(isnan(pp_analysis_finding(analysis, i)->speedup));
    }
}

PP_TEST(test_what_march_implies_is_not_listed)
{
    assert_story(with_fact(PP_BUILDS("f=2", "f=1"), PP_FACT_FLAGS,
                           "-march=znver4 -mmmx -msse -msse2 -msse3 -mavx -mavx2 -mfma -mbmi -maes "
                           "-mno-xop --param l1-cache-size=32 -g -O1",
                           "-g -O3 -grecord-command-line"),
                 "b adds -O3; a adds -O1 and -march=znver4.", "sse");
}

PP_TEST(test_a_label_that_is_a_count_reads_as_a_run)
{
    PpProfile *profile = with_threads_doubling(PP_BUILDS("f=8", "f=5"));

    pp_profile_run(profile, 1)->label = pp_profile_intern(profile, "2 threads");
    assert_story(profile, "In the 2-thread run, f takes", "In 2 threads");
}

PP_TEST(test_serial_code_does_not_seem_to_scale)
{
    assert_story(
        with_threads_doubling(with_slowest_threads(PP_BUILDS("f=8; s=4", "f=4; s=2", "f=2; s=1"),
                                                   (double[]){ 8, 4, 4, 4, 2, 4 })),
        "goes from 4.00 s on 1 thread to 4.00 s on 4", "s is only");
}

PP_TEST(test_many_runs_that_share_nothing_are_refused)
{
    g_autoptr(PpProfile) profile = pp_profile_new();
    g_autoptr(GError) error = NULL;

    for (guint run = 0; run < 1000; run++) {
        g_autoptr(GString) rows = g_string_new("main=1");

        for (guint i = 0; i < 26; i++) {
            g_string_append_printf(rows, "; f%ux%u=1", run, i);
        }
        pp_test_add_build(profile, "run", rows->str);
    }
    assert_null(pp_analysis_new(profile, &(PpAnalysisOptions){ .max_slowdown_pct = NAN }, &error));
    assert_contains(error->message, "more than 25,000,000 cells");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_title_names_the_best_build_and_the_cause),
        cmocka_unit_test(test_builds_within_two_percent_tie),
        cmocka_unit_test(test_stated_totals_win_over_sampled_time),
        cmocka_unit_test(test_a_function_is_not_blamed_for_what_may_be_inlined_in_it),
        cmocka_unit_test(test_unrelated_programs_are_not_ranked),
        cmocka_unit_test(test_only_flags_that_differ_are_shown),
        cmocka_unit_test(test_other_threads_or_machines_are_warned_of),
        cmocka_unit_test(test_a_scaling_study_says_where_it_stops),
        cmocka_unit_test(test_a_difference_inside_the_spread_is_no_change),
        cmocka_unit_test(test_a_check_fails_only_past_its_limit),
        cmocka_unit_test(test_a_check_fails_on_a_function_that_loses_a_hundredth_of_the_total),
        cmocka_unit_test(test_a_check_refuses_what_it_cannot_judge),
        cmocka_unit_test(test_parallel_code_is_not_blamed_for_threads_that_sleep),
        cmocka_unit_test(test_every_action_names_its_subject),
        cmocka_unit_test(test_a_cause_gains_no_more_than_the_gap),
        cmocka_unit_test(test_a_like_name_with_another_share_is_no_match),
        cmocka_unit_test(test_events_that_are_no_time_are_not_called_fast),
        cmocka_unit_test(test_what_march_implies_is_not_listed),
        cmocka_unit_test(test_a_label_that_is_a_count_reads_as_a_run),
        cmocka_unit_test(test_serial_code_does_not_seem_to_scale),
        cmocka_unit_test(test_many_runs_that_share_nothing_are_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
