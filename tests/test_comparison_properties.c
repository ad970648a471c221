#include "support/builds.h"
#include "support/testing.h"

#define SEEDS 300
#define MOST_BUILDS 5

typedef struct {
    char *rows[MOST_BUILDS];
    double sums[MOST_BUILDS], wall_times[MOST_BUILDS];
    guint count;
} Builds;

/* Few names and lines, so that clones, overloads, guesses and inlining all meet. */
static double
append_function(GString *rows, GRand *random, guint build)
{
    static const char *const names[] = {
        "f",  "f._omp_fn.0", "f_kernel", "g(int)", "g(double)", "g", "__m_MOD_p", "n_mp_p_",
        "s_", "s._omp_fn.1", "memcpy",   "fmin",   "0x4005d0",  "h", "k",         "k_x",
    };
    static const char *const modules[] = { "libz.so.1", "libz-2.so", "", "[kernel]" };
    double time = g_rand_int_range(random, 0, 40) / 4.0;
    int module = g_rand_int_range(random, 0, 16);

    g_string_append_printf(rows, "; %s@", names[g_rand_int_range(random, 0, G_N_ELEMENTS(names))]);
    if (module < (int)G_N_ELEMENTS(modules)) {
        g_string_append(rows, modules[module]);
    } else {
        g_string_append_printf(rows, "app%u", build);
    }
    g_string_append_printf(rows, "=%s", pp_exact(time).text);
    for (int loops = g_rand_int_range(random, -2, 3); loops > 0; loops--) {
        int first = g_rand_int_range(random, 1, 30);

        g_string_append_printf(rows, "; loop %d-%d=%s", first,
                               first + g_rand_int_range(random, 0, 6),
                               pp_exact(time / 4 * loops).text);
    }
    return time;
}

static Builds
make_builds(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Builds builds = { .count = (guint)g_rand_int_range(random, 2, MOST_BUILDS + 1) };
    gboolean has_wall_times = g_rand_boolean(random);

    for (guint i = 0; i < builds.count; i++) {
        GString *rows = g_string_new(NULL);

        g_string_printf(rows, "work@app%u=20", i);
        builds.sums[i] = 20;
        for (int left = g_rand_int_range(random, 0, 12); left > 0; left--) {
            builds.sums[i] += append_function(rows, random, i);
        }
        builds.rows[i] = g_string_free(rows, FALSE);
        builds.wall_times[i] =
            has_wall_times ? builds.sums[i] + g_rand_int_range(random, 0, 9) : NAN;
    }
    return builds;
}

static void
builds_clear(Builds *builds)
{
    for (guint i = 0; i < builds->count; i++) {
        g_free(builds->rows[i]);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builds, builds_clear)

/* Run i is build (first + i × step) modulo their count. */
static PpProfile *
profile_of(const Builds *builds, guint first, guint step)
{
    PpProfile *profile = pp_profile_new();

    for (guint i = 0; i < builds->count; i++) {
        guint build = (first + i * step) % builds->count;
        const char label[] = { (char)('a' + i), '\0' };

        pp_test_add_build(profile, label, builds->rows[build])->wall_time =
            builds->wall_times[build];
    }
    return profile;
}

PP_TEST(test_rows_add_up_to_the_totals)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_auto(Builds) builds = make_builds(seed);
        g_autoptr(PpProfile) profile = profile_of(&builds, 0, 1);
        PpAnalysisOptions options = { .grouping.ungrouped = seed % 4 == 0,
                                      .max_slowdown_pct = NAN };
        g_autoptr(PpAnalysis) analysis = pp_analysis_new(profile, &options, NULL);
        const PpComparison *comparison = analysis->comparison;

        for (guint run = 0; run < builds.count; run++) {
            double sum = 0;

            for (guint i = 0; i < comparison->row_count; i++) {
                assert_false(comparison->rows[i].time[run] < 0);
                assert_ptr_equal(pp_test_compared_row(analysis, comparison->rows[i].name),
                                 &comparison->rows[i]);
                sum += pp_or(comparison->rows[i].time[run], 0);
            }
            assert_near(sum, comparison->totals[run], 1e-9);
            assert_near(sum, pp_or(builds.wall_times[run], builds.sums[run]), 1e-9);
        }
    }
}

static void
assert_mirrored(const double *forward, const double *backward, guint count)
{
    for (guint run = 0; run < count; run++) {
        assert_near(pp_or(forward[run], -1), pp_or(backward[count - 1 - run], -1), 1e-9);
    }
}

PP_TEST(test_the_order_of_inputs_changes_no_value)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_auto(Builds) builds = make_builds(seed);
        g_autoptr(PpProfile) profile = profile_of(&builds, 0, 1);
        g_autoptr(PpProfile) mirror = profile_of(&builds, builds.count - 1, builds.count - 1);
        g_autoptr(PpAnalysis) forward = pp_test_compare(profile);
        g_autoptr(PpAnalysis) backward = pp_test_compare(mirror);
        const PpComparison *a = forward->comparison;
        const PpComparison *b = backward->comparison;

        assert_mirrored(a->totals, b->totals, builds.count);
        assert_int_equal(a->row_count, b->row_count);
        for (guint i = 0; i < a->row_count; i++) {
            assert_string_equal(a->rows[i].name, b->rows[i].name);
            assert_mirrored(a->rows[i].time, b->rows[i].time, builds.count);
        }
        assert_int_equal(a->loop_count, b->loop_count);
        for (guint i = 0; i < a->loop_count; i++) {
            assert_mirrored(a->loops[i].time, b->loops[i].time, builds.count);
        }
    }
}

PP_TEST(test_a_run_compared_with_itself_has_no_change)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        g_auto(Builds) builds = make_builds(seed);

        guint count = builds.count;

        builds.count = 2;
        g_autoptr(PpProfile) profile = profile_of(&builds, 0, 0);
        g_autoptr(PpAnalysis) report = pp_test_compare(profile);
        g_autoptr(PpAnalysis) check =
            pp_analysis_new(profile, &(PpAnalysisOptions){ .max_slowdown_pct = 0 }, NULL);

        builds.count = count;
        assert_false(check->has_slowdown);
        assert_string_equal(pp_analysis_finding(report, 0)->rule, "tie");
        assert_lacks(pp_test_story(report), "slower");
        assert_lacks(pp_test_story(report), "faster");
        for (guint i = 0; i < report->comparison->row_count; i++) {
            assert_near(report->comparison->rows[i].time[0], report->comparison->rows[i].time[1],
                        0);
        }
        for (guint i = 0; i < report->comparison->loop_count; i++) {
            assert_near(report->comparison->loops[i].time[0], report->comparison->loops[i].time[1],
                        0);
        }
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rows_add_up_to_the_totals),
        cmocka_unit_test(test_the_order_of_inputs_changes_no_value),
        cmocka_unit_test(test_a_run_compared_with_itself_has_no_change),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
