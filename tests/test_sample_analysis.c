/* The analysis of each single-run sample, against examples/profiles/facts.json. */
#include <json-c/json.h>

#include "analyse/nest.h"
#include "analyse/projection.h"
#include "read/read.h"
#include "support/built_run.h"
#include "support/testing.h"

#define SUM_TOLERANCE 0.0101
#define RELATIVE_TOLERANCE 0.002

typedef struct {
    BuiltRun built;
    const PpBreakdown *breakdown;
    json_object *all_facts, *facts;
} Sample;

static const char *const indexes[] = { "avbp-loops.txt", "bigdft-loops.txt" };
static const char *const trees[] = { "cloverleaf-fortran-tree.txt", "cloverleaf-cpp-tree.txt" };

static Sample
open_sample(const char *name)
{
    g_autofree char *folder = pp_test_project_path("examples/profiles");
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *facts_path = g_build_filename(folder, "facts.json", NULL);
    Sample sample = { .built = { .profile = pp_profile_new(), .said = g_string_new(NULL) },
                      .all_facts = json_object_from_file(facts_path) };

    assert_true(pp_read_path(sample.built.profile, path, 0, NULL));
    sample.built.run = pp_profile_run(sample.built.profile, 0);
    sample.breakdown = built_breakdown(&sample.built);
    sample.facts = json_object_object_get(sample.all_facts, name);
    return sample;
}

static void
close_sample(Sample *sample)
{
    built_run_clear(&sample->built);
    json_object_put(sample->all_facts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, close_sample)

static json_object *
at(json_object *object, const char *key)
{
    json_object *value = json_object_object_get(object, key);

    assert_non_null(value);
    return value;
}

static double
number(json_object *object, const char *key)
{
    return json_object_get_double(at(object, key));
}

#define assert_sum(actual, object, key) assert_near(actual, number(object, key), SUM_TOLERANCE)
#define assert_close(actual, object, key)                                                          \
    assert_near(actual, number(object, key), number(object, key) * RELATIVE_TOLERANCE)

static const PpGroup *
group_named(const Sample *sample, json_object *name)
{
    for (guint i = 0; i < sample->breakdown->group_count; i++) {
        /* The facts name a template without its arguments. */
        g_autofree char *bare =
            g_strdelimit(g_strdup(sample->breakdown->groups[i].name), "<", '\0');

        if (g_str_equal(bare, json_object_get_string(name))) {
            return &sample->breakdown->groups[i];
        }
    }
    fail_msg("no group %s", json_object_get_string(name));
    return sample->breakdown->groups;
}

static void
check_run(const Sample *sample)
{
    const PpBreakdown *breakdown = sample->breakdown;
    guint hottest = breakdown->loops_by_heat[0];

    assert_close(breakdown->wall_time, sample->facts, "wall_seconds");
    assert_true(breakdown->wall_time_is_estimated);
    assert_sum(breakdown->team_threads, sample->facts, "team_threads");
    assert_sum(breakdown->run->loops->len, sample->facts, "loops");
    assert_sum(pp_run_loop(breakdown->run, hottest)->id, at(sample->facts, "hottest_loop"), "id");
    assert_sum(breakdown->loops[hottest].pct, at(sample->facts, "hottest_loop"),
               "exclusive_percent");
}

PP_TEST(test_sums_and_groups_of_an_index)
{
    for (gsize i = 0; i < G_N_ELEMENTS(indexes); i++) {
        g_auto(Sample) sample = open_sample(indexes[i]);
        const PpBreakdown *breakdown = sample.breakdown;
        json_object *groups = at(sample.facts, "top_functions");
        double without_source_pct = 0;

        check_run(&sample);
        assert_sum(breakdown->group_count, sample.facts, "functions");
        assert_sum(breakdown->listed_pct, sample.facts, "exclusive_sum_percent");
        assert_sum(breakdown->listed_time, sample.facts, "exclusive_sum_seconds");
        assert_sum(breakdown->unlisted_pct, sample.facts, "unlisted_percent");
        assert_sum(breakdown->innermost_pct, sample.facts, "innermost_and_single_percent");
        assert_near(breakdown->implied_threads, number(sample.facts, "implied_threads"), 0.05);
        assert_sum(breakdown->thread_times_agree, sample.facts, "thread_times_agree_with_wall");
        for (guint j = 0; j < breakdown->group_count; j++) {
            without_source_pct += breakdown->groups[j].has_source ? 0 : breakdown->groups[j].pct;
        }
        assert_sum(without_source_pct, sample.facts, "without_source_percent");
        for (gsize j = 0; j < json_object_array_length(groups); j++) {
            json_object *expected = json_object_array_get_idx(groups, j);
            const PpGroup *group = group_named(&sample, at(expected, "name"));

            assert_sum(breakdown->groups[j].pct, expected, "exclusive_percent");
            assert_sum(group->loop_count, expected, "loops");
            assert_sum(group->time, expected, "exclusive_seconds");
            assert_sum(group->slowest_time, expected, "slowest_thread_seconds");
        }
    }
}

PP_TEST(test_sums_and_groups_of_a_tree)
{
    for (gsize i = 0; i < G_N_ELEMENTS(trees); i++) {
        g_auto(Sample) sample = open_sample(trees[i]);
        const PpBreakdown *breakdown = sample.breakdown;
        json_object *groups = at(sample.facts, "groups");

        check_run(&sample);
        assert_sum(breakdown->group_count, sample.facts, "function_groups");
        assert_sum(breakdown->listed_pct, sample.facts, "function_sum_percent");
        assert_sum(breakdown->loops_pct, sample.facts, "loop_exclusive_sum_percent");
        assert_sum(breakdown->innermost_pct, sample.facts, "innermost_percent");
        for (guint j = 0; j < breakdown->category_count; j++) {
            assert_sum(breakdown->categories[j].value, at(sample.facts, "categories_percent"),
                       breakdown->categories[j].name);
        }
        assert_int_equal(breakdown->category_count,
                         json_object_object_length(at(sample.facts, "categories_percent")));
        for (gsize j = 0; j < json_object_array_length(groups); j++) {
            json_object *expected = json_object_array_get_idx(groups, j);
            const PpGroup *group = group_named(&sample, at(expected, "name"));

            assert_sum(breakdown->groups[j].pct, expected, "coverage_percent");
            assert_sum(group->function_count, expected, "rows");
            assert_sum(group->loop_count, expected, "loops");
            assert_sum(group->time, expected, "seconds");
        }
    }
}

static gboolean
lists(json_object *ids, int id)
{
    for (gsize i = 0; i < json_object_array_length(ids); i++) {
        if (json_object_get_int(json_object_array_get_idx(ids, i)) == id) {
            return TRUE;
        }
    }
    return FALSE;
}

static void
check_links(const char *name)
{
    g_auto(Sample) sample = open_sample(name);
    const PpRun *run = sample.breakdown->run;
    const PpNest *nest = pp_breakdown_nest(sample.breakdown);

    for (PpLink link = PP_LINK_CERTAIN; link <= PP_LINK_UNPLACED; link++) {
        assert_sum(nest->link_counts[link], at(sample.facts, "link_counts"), pp_link_name(link));
    }
    for (guint i = 0; i < run->loops->len; i++) {
        const PpNestNode *node = &nest->nodes[i];
        int id = pp_run_loop(run, i)->id;
        g_autofree char *key = g_strdup_printf("%d", id);

        if (node->link == PP_LINK_UNPLACED) {
            assert_true(lists(at(sample.facts, "unplaced_loops"), id));
        } else if (node->parent != PP_NONE) {
            assert_sum(pp_run_loop(run, node->parent)->id,
                       at(sample.facts,
                          node->link == PP_LINK_CERTAIN ? "certain_parents" : "likely_parents"),
                       key);
        } else if (node->link != PP_LINK_STATED) {
            assert_true(lists(at(sample.facts, "certain_top_level_loops"), id));
        }
    }
}

PP_TEST(test_links)
{
    for (gsize i = 0; i < G_N_ELEMENTS(trees); i++) {
        check_links(indexes[i]);
        check_links(trees[i]);
    }
}

static double
amdahl_speedup(const PpBreakdown *breakdown, PpMetric metric, gboolean needs_source)
{
    double saved_pct = 0;

    for (guint i = 0; i < breakdown->run->loops->len; i++) {
        if (!needs_source || pp_run_loop(breakdown->run, i)->lines.file != NULL) {
            saved_pct += metric == PP_METRIC_SPEEDUP_BALANCED
                             ? pp_balance_saving(breakdown, i)
                             : pp_loop_saving(breakdown, i, metric, FALSE);
        }
    }
    return pp_projected_speedup(breakdown, saved_pct);
}

PP_TEST(test_projections)
{
    for (gsize i = 0; i < G_N_ELEMENTS(indexes); i++) {
        g_auto(Sample) sample = open_sample(indexes[i]);
        const PpBreakdown *breakdown = sample.breakdown;
        json_object *facts = at(sample.facts, "projections");
        json_object *idle = at(facts, "idle_threads");

        for (gboolean source = FALSE; source <= TRUE; source++) {
            json_object *expected = at(facts, source ? "loops_with_source" : "all_loops");

            assert_close(amdahl_speedup(breakdown, PP_METRIC_SPEEDUP_NO_SCALAR_INTEGER, source),
                         expected, "no_scalar_integer");
            assert_close(amdahl_speedup(breakdown, PP_METRIC_SPEEDUP_FP_VECTORIZED, source),
                         expected, "fp_vectorized");
            assert_close(amdahl_speedup(breakdown, PP_METRIC_SPEEDUP_FULLY_VECTORIZED, source),
                         expected, "fully_vectorized");
        }
        assert_close(amdahl_speedup(breakdown, PP_METRIC_SPEEDUP_BALANCED, FALSE),
                     at(facts, "perfect_load_balance"), "speedup_bound");
        for (gsize j = 0; j < json_object_array_length(idle); j++) {
            json_object *expected = json_object_array_get_idx(idle, j);
            PpIdleWork work =
                pp_idle_work(breakdown, group_named(&sample, at(expected, "function")));

            assert_true(work.matters);
            assert_sum(work.slowest_time, expected, "slowest_thread_seconds");
            assert_sum(work.most_threads, expected, "threads_used");
            assert_sum(pp_saved_time(breakdown, work.saved_pct), expected, "saved_seconds_bound");
            assert_close(pp_projected_speedup(breakdown, work.saved_pct), expected,
                         "speedup_bound");
            assert_close(pp_projected_speedup(breakdown, work.saved_pct_by_coverage), expected,
                         "speedup_bound_by_coverage");
        }
    }
}

PP_TEST(test_findings_of_a_serial_function_are_ranked)
{
    static const char *const rules[] = { "idle-threads", "unlisted", "no-source",
                                         "poorly-vectorized", "other-loops" };
    g_auto(Sample) sample = open_sample("avbp-loops.txt");
    const char *said = built_sentences(&sample.built);
    const PpAnalysis *analysis = sample.built.analysis;
    json_object *facts = at(sample.facts, "projections");

    assert_int_equal(analysis->findings->len, G_N_ELEMENTS(rules));
    for (guint i = 0; i < G_N_ELEMENTS(rules); i++) {
        assert_string_equal(pp_analysis_finding(analysis, i)->rule, rules[i]);
    }
    assert_close(pp_analysis_finding(analysis, 2)->speedup, facts, "without_source_removed");
    assert_close(pp_analysis_finding(analysis, 3)->speedup,
                 at(facts, "get_bcells_fully_vectorized"), "on_its_thread");
    assert_close(pp_analysis_finding(analysis, 4)->speedup, facts,
                 "other_loops_with_source_fully_vectorized");
    assert_contains(said, "get_bcells runs on one thread of four and takes 45% of the run: sharing "
                          "it out gains at most 1.51×");
    assert_contains(said, "up to 33.6 of the 67.39 points");
    assert_contains(said, "key: 1,362 s / in get_bcells, on one thread");
    assert_contains(said, "pass: Innermost loops at least 15% / 27.36%");
    assert_contains(said, "unknown: libm under 10%");
}

PP_TEST(test_disagreeing_thread_times_give_a_range)
{
    g_auto(Sample) sample = open_sample("bigdft-loops.txt");
    const char *said = built_sentences(&sample.built);

    assert_contains(said, "The bound is 1.09 to 1.14×");
    assert_contains(said, "they imply 54.7 threads");
    assert_contains(said, "dominant-group: The loops of fftstp_sg take 17% of the time");
}

PP_TEST(test_clones_hide_the_hottest_function)
{
    g_auto(Sample) sample = open_sample("cloverleaf-cpp-tree.txt");
    const char *said = built_sentences(&sample.built);

    assert_true(g_str_has_prefix(said, "dominant-group: advec_mom_kernel takes 36% of the time"));
    assert_contains(said, "None of its 12 rows is above 4.78%, but they add up to 36.09%");
}

PP_TEST(test_check_of_a_comparison_names_the_worst_run)
{
    g_auto(Sample) sample = open_sample("cloverleaf-compilers.txt");

    assert_contains(built_sentences(&sample.built), "fail: libm under 10% / 10.");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_sums_and_groups_of_an_index),
        cmocka_unit_test(test_sums_and_groups_of_a_tree),
        cmocka_unit_test(test_links),
        cmocka_unit_test(test_projections),
        cmocka_unit_test(test_findings_of_a_serial_function_are_ranked),
        cmocka_unit_test(test_disagreeing_thread_times_give_a_range),
        cmocka_unit_test(test_clones_hide_the_hottest_function),
        cmocka_unit_test(test_check_of_a_comparison_names_the_worst_run),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
