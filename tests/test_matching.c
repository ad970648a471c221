#include "support/builds.h"
#include "support/testing.h"

#include <json.h>

#include "read/read.h"

#define COMPARE(...)                                                                               \
    g_autoptr(PpProfile) profile = PP_BUILDS(__VA_ARGS__);                                         \
    g_autoptr(PpAnalysis) analysis = pp_test_compare(profile)

/* NAN stands for NA. */
static void
assert_row(const PpAnalysis *analysis, const char *name, double first, double second)
{
    const PpComparedRow *row = pp_test_compared_row(analysis, name);

    if (row == NULL) {
        fail_msg("no row is called %s", name);
        return;
    }
    assert_near(pp_or(row->time[0], -1), pp_or(first, -1), 1e-9);
    assert_near(pp_or(row->time[1], -1), pp_or(second, -1), 1e-9);
}

static double
fact(json_object *facts, const char *table, const char *build)
{
    json_object *value = json_object_object_get(json_object_object_get(facts, table), build);

    return value != NULL ? json_object_get_double(value) : -1;
}

static void
assert_row_matches_facts(const PpAnalysis *analysis, json_object *facts)
{
    const PpComparedRow *row = pp_test_compared_row(
        analysis, json_object_get_string(json_object_object_get(facts, "name")));
    json_object *best = json_object_object_get(facts, "best_builds");

    assert_non_null(row);
    assert_int_equal(row->input_rows,
                     json_object_get_int(json_object_object_get(facts, "table_rows")));
    for (guint run = 0; run < analysis->run_count; run++) {
        const char *build = pp_profile_run(analysis->profile, run)->label;

        assert_near(pp_or(row->time[run], -1), fact(facts, "seconds", build), 0.0051);
        assert_near(pp_or(row->gflops[run], -1), fact(facts, "time_weighted_gflops", build),
                    0.0051);
        if (best != NULL) {
            assert_int_equal(pp_is_fastest(row->time, analysis->run_count, run),
                             strstr(json_object_to_json_string(best), build) != NULL);
        }
    }
}

PP_TEST(test_compiler_table_matches_its_facts)
{
    g_autofree char *path = pp_test_project_path("examples/profiles/cloverleaf-compilers.txt");
    g_autofree char *facts_path = pp_test_project_path("examples/profiles/facts.json");
    g_autoptr(PpProfile) profile = pp_profile_new();

    assert_true(pp_read_path(profile, path, 0, NULL));
    g_autoptr(PpAnalysis) analysis = pp_test_compare(profile);
    json_object *all_facts = json_object_from_file(facts_path);
    json_object *facts = json_object_object_get(all_facts, "cloverleaf-compilers.txt");
    json_object *rows = json_object_object_get(facts, "grouped_rows");
    guint guesses = 0;

    assert_int_equal(analysis->comparison->input_rows, 202);
    for (guint run = 0; run < analysis->run_count; run++) {
        assert_near(analysis->comparison->totals[run],
                    fact(facts, "total_seconds", pp_profile_run(profile, run)->label), 0.0051);
    }
    for (gsize i = 0; i < json_object_array_length(rows); i++) {
        assert_row_matches_facts(analysis, json_object_array_get_idx(rows, i));
    }
    for (guint i = 0; i < analysis->comparison->row_count; i++) {
        guesses += analysis->comparison->rows[i].is_guess ? 1 : 0;
    }
    assert_int_equal(guesses, json_object_array_length(
                                  json_object_object_get(facts, "merged_with_their_kernel")));
    json_object_put(all_facts);

    const char *story = pp_test_story(analysis);

    assert_contains(story, "best-build: gcc_2_HBM is 5.92× faster than orig_HBM, which spends 61% "
                           "of its time in SVML integer division.");
    assert_contains(story,
                    "regression: advec_mom_kernel is 10% slower in icx_8_HBM than in orig_HBM");
    assert_contains(story, "Matched by a guess.");
}

PP_TEST(test_clones_and_outlined_regions_match_across_executables)
{
    COMPARE("f(int) [clone .isra.0]@x.gcc=2; g._omp_fn.0@x.gcc=1; g._omp_fn.1@x.gcc=2",
            "f(int)@x.icx=3; g.extracted@x.icx=4");
    assert_int_equal(analysis->comparison->row_count, 2);
    assert_row(analysis, "f", 2, 3);
    assert_row(analysis, "g", 3, 4);
}

PP_TEST(test_fortran_names_match_across_compilers)
{
    COMPARE("__grid_MOD_step=2; solve_._omp_fn.0=5", "grid_mp_step_=3; solve_=4");
    assert_row(analysis, "step", 2, 3);
    assert_row(analysis, "solve", 5, 4);
}

PP_TEST(test_procedures_of_different_fortran_modules_stay_apart)
{
    COMPARE("__air_MOD_init=2; __sea_MOD_init=1; __air_MOD_end=1", "sea_mp_init_=3; sea_mp_end_=5");
    assert_row(analysis, "air::init", 2, NAN);
    assert_row(analysis, "sea::init", 1, 3);
    assert_row(analysis, "air::end", 1, NAN);
}

PP_TEST(test_overloads_stay_apart_unless_a_run_cannot_tell_them_apart)
{
    COMPARE("f(int)=1; f(double)=2; g(int)=1; g(double)=2", "f(double)=5; g=4");
    assert_row(analysis, "f(int)", 1, NAN);
    assert_row(analysis, "f(double)", 2, 5);
    assert_row(analysis, "g", 3, 4);
}

PP_TEST(test_libraries_match_across_versions_but_not_each_other)
{
    COMPARE("f=9; init@libp-1.2.so=1; init@libq.so.1=2", "f=9; init@libp.so.3=4");
    assert_row(analysis, "init (libp.so.3)", 1, 4);
    assert_row(analysis, "init (libq.so.1)", 2, NAN);
}

PP_TEST(test_a_format_without_modules_matches_one_with_them)
{
    COMPARE("f@=9; sin@=1", "f=8; sin@libm.so.6=2");
    assert_row(analysis, "f", 9, 8);
    assert_row(analysis, "sin", 1, 2);
}

PP_TEST(test_two_executables_of_one_run_stay_apart)
{
    COMPARE("f@server=9; f@client=1", "f@server=2; f@client=8");
    assert_row(analysis, "f (server)", 9, 2);
    assert_row(analysis, "f (client)", 1, 8);
}

PP_TEST(test_runtime_routines_form_families_but_lookalikes_do_not)
{
    COMPARE("__memmove_avx_unaligned@libc.so.6=1; memset_rows=2; x@libgomp.so.1=3",
            "_intel_fast_memcpy=4; memset_rows=2; __kmp_wait@libiomp5.so=1");
    assert_row(analysis, "memcpy/memset", 1, 4);
    assert_row(analysis, "memset_rows", 2, 2);
    assert_row(analysis, "OpenMP runtime", 3, 1);
}

PP_TEST(test_a_suffix_is_guessed_only_if_it_is_the_only_one_and_no_build_has_both)
{
    COMPARE("p=1; q=2; r=3; r_x=1", "p_x=4; q_x=5; q_y=1; r_x=6");
    assert_row(analysis, "p_x", 1, 4);
    assert_true(pp_test_compared_row(analysis, "p_x")->is_guess);
    assert_row(analysis, "q", 2, NAN);
    assert_row(analysis, "r", 3, NAN);
}

PP_TEST(test_inlined_loops_count_for_the_function_they_were_written_in)
{
    COMPARE("caller=5; loop 10-20=1; loop 101-110=3; k=9", "callee=2; loop 100-110=2; k=9");
    assert_row(analysis, "callee", 3, 2);
    assert_row(analysis, "caller", 2, NAN);
    assert_true(pp_test_compared_row(analysis, "callee")->follows_lines);
    assert_contains(pp_test_story(analysis), "Inlined code is followed.");
}

PP_TEST(test_lines_that_several_functions_share_move_no_time)
{
    COMPARE("f=5; loop 7-7=4; g=1; loop 7-7=1", "g=1; loop 7-7=1; h=3; loop 7-7=3");
    assert_row(analysis, "f", 5, NAN);
    assert_row(analysis, "h", NAN, 3);
}

PP_TEST(test_hot_loops_line_up_rather_than_their_remainders)
{
    COMPARE("f=9; loop 10-15=8; loop 30-31=1", "f=7; loop 10-15=0.1; loop 11-15=6; loop 31-40=0.5");
    const PpComparison *comparison = analysis->comparison;

    assert_int_equal(comparison->loop_count, 4);
    assert_near(comparison->loops[0].time[0], 8, 0);
    assert_near(comparison->loops[0].time[1], 6, 0);
    assert_true(isnan(comparison->loops[1].time[1]));
}

PP_TEST(test_only_keeps_a_row_if_any_of_its_names_match)
{
    g_autoptr(PpProfile) profile = PP_BUILDS("hot=9; p=1", "hot=5; p_x=2");
    g_autoptr(GRegex) only = g_regex_new("_x$", 0, 0, NULL);
    PpAnalysisOptions options = { .grouping.only = only, .max_slowdown_pct = NAN };
    g_autoptr(PpAnalysis) analysis = pp_analysis_new(profile, &options, NULL);

    assert_int_equal(analysis->comparison->kept_row_count, 1);
    assert_string_equal(analysis->comparison->rows[0].name, "p_x");
    assert_near(analysis->comparison->totals[0], 10, 0);
    assert_lacks(pp_test_story(analysis), "hot");
}

PP_TEST(test_ungrouped_rows_match_by_their_full_names)
{
    g_autoptr(PpProfile) profile =
        PP_BUILDS("f._omp_fn.0=1; f._omp_fn.1=2; fmin=1", "f._omp_fn.1=4; fmax=1");
    PpAnalysisOptions options = { .grouping.ungrouped = TRUE, .max_slowdown_pct = NAN };
    g_autoptr(PpAnalysis) analysis = pp_analysis_new(profile, &options, NULL);

    assert_int_equal(analysis->comparison->row_count, 4);
    assert_near(analysis->comparison->rows[0].time[0], 2, 0);
    assert_near(analysis->comparison->rows[0].time[1], 4, 0);
}

PP_TEST(test_an_alias_joins_a_renamed_function)
{
    g_autoptr(PpProfile) profile = PP_BUILDS("old=3", "new=2");

    pp_run_function(pp_profile_run(profile, 0), 0)->alias = pp_profile_intern(profile, "new");
    g_autoptr(PpAnalysis) analysis = pp_test_compare(profile);

    assert_row(analysis, "new", 3, 2);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_compiler_table_matches_its_facts),
        cmocka_unit_test(test_clones_and_outlined_regions_match_across_executables),
        cmocka_unit_test(test_fortran_names_match_across_compilers),
        cmocka_unit_test(test_procedures_of_different_fortran_modules_stay_apart),
        cmocka_unit_test(test_overloads_stay_apart_unless_a_run_cannot_tell_them_apart),
        cmocka_unit_test(test_libraries_match_across_versions_but_not_each_other),
        cmocka_unit_test(test_a_format_without_modules_matches_one_with_them),
        cmocka_unit_test(test_two_executables_of_one_run_stay_apart),
        cmocka_unit_test(test_runtime_routines_form_families_but_lookalikes_do_not),
        cmocka_unit_test(test_a_suffix_is_guessed_only_if_it_is_the_only_one_and_no_build_has_both),
        cmocka_unit_test(test_inlined_loops_count_for_the_function_they_were_written_in),
        cmocka_unit_test(test_lines_that_several_functions_share_move_no_time),
        cmocka_unit_test(test_hot_loops_line_up_rather_than_their_remainders),
        cmocka_unit_test(test_only_keeps_a_row_if_any_of_its_names_match),
        cmocka_unit_test(test_ungrouped_rows_match_by_their_full_names),
        cmocka_unit_test(test_an_alias_joins_a_renamed_function),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
