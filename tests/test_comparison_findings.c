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
    assert_story(PP_BUILDS("f=20", "f=10", "f=10.1"), "b ties with c as the fastest",
                 "next fastest");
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
                           "-g -O3 -DN=1 -I/inc -mllvm -x"),
                 "b adds -O3 -mllvm -x; a adds -O2.", "-DN");
}

PP_TEST(test_other_threads_or_machines_are_warned_of)
{
    assert_story(
        with_threads_doubling(with_fact(PP_BUILDS("f=2", "f=1"), PP_FACT_COMPILER, "GCC", "icx")),
        "Thread counts differ. a has 1 thread and b has 2 threads", "efficiency");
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
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
