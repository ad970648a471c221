#include "analyse/nest.h"
#include "base/limits.h"
#include "support/built_run.h"
#include "support/testing.h"

#define RUN_SECONDS 300.0
#define MOST_LOOPS 12

typedef struct {
    int parent; /* -1 at the top; loops are in pre-order */
    guint first_line, last_line;
    double own, whole;
    gboolean has_children;
    guint row; /* PP_NONE if the table leaves it out */
} TrueLoop;

typedef struct {
    guint certain, likely, likely_right;
} Score;

static double
rounded(double value)
{
    return round(value * 100) / 100;
}

static int
grow_nest(GRand *random, TrueLoop *loops)
{
    int count = g_rand_int_range(random, 2, MOST_LOOPS + 1);

    for (int i = 0; i < count; i++) {
        int parent = i - 1;

        while (parent >= 0 && g_rand_boolean(random)) {
            parent = loops[parent].parent;
        }
        guint first = parent >= 0 ? loops[parent].first_line : 1;
        guint last = parent >= 0 ? loops[parent].last_line : 200;

        first += (guint)g_rand_int_range(random, 0, (int)(last - first) / 2 + 1);
        last -= (guint)g_rand_int_range(random, 0, (int)(last - first) / 2 + 1);
        loops[i] = (TrueLoop){ .parent = parent,
                               .first_line = first,
                               .last_line = last,
                               .row = PP_NONE,
                               .own = pow(10, g_rand_double_range(random, -2.5, 1.3)) };
    }
    for (int i = count - 1; i >= 0; i--) {
        loops[i].whole += loops[i].own;
        if (loops[i].parent >= 0) {
            loops[loops[i].parent].whole += loops[i].whole;
            loops[loops[i].parent].has_children = TRUE;
        }
    }
    return count;
}

static void
list_loop(BuiltRun *built, TrueLoop *loop, int id, gboolean has_source)
{
    static const PpLevel levels[2][2] = { { PP_LEVEL_SINGLE, PP_LEVEL_OUTERMOST },
                                          { PP_LEVEL_INNERMOST, PP_LEVEL_IN_BETWEEN } };
    gboolean is_tree = built->run->listing == PP_LISTING_TREE;
    PpLoop row = {
        .id = id,
        .lines =
            has_source ? (PpLines){ "a.c", loop->first_line, loop->last_line } : (PpLines){ 0 },
        .level =
            (guint8)(is_tree ? PP_LEVEL_UNKNOWN : levels[loop->parent >= 0][loop->has_children]),
        .has_children = is_tree && loop->has_children,
    };

    loop->row = built_loop(built, row, rounded(100 * loop->own / RUN_SECONDS), rounded(loop->own));
    built_loop_value(built, loop->row, PP_METRIC_INCLUSIVE_PCT,
                     rounded(100 * loop->whole / RUN_SECONDS));
    built_loop_value(built, loop->row, PP_METRIC_INCLUSIVE_TIME, rounded(loop->whole));
}

/* Lists random nests, rounded and cut as ONE View does, and holds the links against the truth. */
static Score
score_random_nests(PpListing listing, guint functions, guint32 seed)
{
    g_auto(BuiltRun) built = built_run(listing);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) true_parents = g_array_new(FALSE, FALSE, sizeof(guint));
    Score score = { 0 };

    built.run->profiled_time = RUN_SECONDS;
    for (guint i = 0; i < functions; i++) {
        TrueLoop loops[MOST_LOOPS];
        int count = grow_nest(random, loops);

        built_function(&built, "f", "app", NAN, NAN);
        for (int j = 0; j < count; j++) {
            int parent = loops[j].parent;

            if (listing == PP_LISTING_LOOPS && loops[j].own < RUN_SECONDS / 10000) {
                continue;
            }
            while (parent >= 0 && loops[parent].row == PP_NONE) {
                parent = loops[parent].parent;
            }
            list_loop(&built, &loops[j], j, i % 4 > 0);
            g_array_append_vals(true_parents, &(guint){ parent >= 0 ? loops[parent].row : PP_NONE },
                                1);
        }
    }
    const PpNestNode *nodes = pp_breakdown_nest(built_breakdown(&built))->nodes;

    for (guint i = 0; i < true_parents->len; i++) {
        gboolean is_right = nodes[i].parent == g_array_index(true_parents, guint, i);

        assert_true(is_right || nodes[i].link > PP_LINK_CERTAIN);
        score.certain += nodes[i].link == PP_LINK_CERTAIN;
        score.likely += nodes[i].link == PP_LINK_LIKELY;
        score.likely_right += nodes[i].link == PP_LINK_LIKELY && is_right;
    }
    print_message("%u certain; %u of %u likely are right\n", score.certain, score.likely_right,
                  score.likely);
    return score;
}

PP_TEST(test_no_certain_link_of_a_random_index_is_wrong)
{
    Score score = score_random_nests(PP_LISTING_LOOPS, 25000, 1);

    assert_true(score.certain > 24000);
    assert_true(score.likely_right > 0.7 * score.likely);
}

PP_TEST(test_no_certain_link_of_a_random_tree_is_wrong)
{
    assert_true(score_random_nests(PP_LISTING_TREE, 8000, 2).certain > 24000);
}

PP_TEST(test_folded_tree_has_no_certain_link)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_TREE);

    built_function(&built, "f", "app", 100, 20);
    built_loop(&built, (PpLoop){ .id = 1, .lines = { "a.c", 1, 9 }, .has_children = TRUE }, 1, 0.2);
    built_loop(&built, (PpLoop){ .id = 2, .lines = { "a.c", 20, 29 } }, 9, 1.8);
    assert_contains(built_sentences(&built), "copied folded: in 1 function");

    const PpNest *nest = pp_breakdown_nest(built.analysis->breakdowns[0]);

    assert_int_equal(nest->link_counts[PP_LINK_CERTAIN], 0);
    assert_int_equal(nest->nodes[1].parent, PP_NONE);
}

PP_TEST(test_tree_with_only_inclusive_values_gets_exclusive_ones)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_TREE);

    built_function(&built, "f", "app", 100, 20);
    built_loop_value(&built,
                     built_loop(&built, (PpLoop){ .id = 1, .has_children = TRUE }, NAN, NAN),
                     PP_METRIC_INCLUSIVE_PCT, 90);
    built_loop_value(&built, built_loop(&built, (PpLoop){ .id = 2 }, NAN, NAN),
                     PP_METRIC_INCLUSIVE_PCT, 80);

    const PpBreakdown *breakdown = built_breakdown(&built);

    assert_near(breakdown->loops[0].pct, 10, 1e-9);
    assert_near(breakdown->loops[0].time, 2, 1e-9);
    assert_near(breakdown->loops_pct, 90, 1e-9);
    assert_near(pp_breakdown_nest(breakdown)->nodes[0].inclusive_time, 18, 1e-9);
}

PP_TEST(test_index_without_inclusive_values_has_only_likely_links)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_LOOPS);

    built_function(&built, "f", "app", NAN, NAN);
    built_loop(&built, (PpLoop){ .id = 1, .lines = { "a.c", 1, 9 }, .level = PP_LEVEL_OUTERMOST },
               10, 1);
    built_loop(&built, (PpLoop){ .id = 2, .lines = { "a.c", 2, 8 }, .level = PP_LEVEL_INNERMOST },
               50, 5);

    const PpNest *nest = pp_breakdown_nest(built_breakdown(&built));

    assert_int_equal(nest->nodes[1].link, PP_LINK_LIKELY);
    assert_near(nest->nodes[0].inclusive_pct, 60, 1e-9);
}

PP_TEST(test_stated_circles_and_depths_are_broken)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_FUNCTIONS);
    const guint count = 3 * PP_MAX_LOOP_DEPTH;

    built_function(&built, "f", "app", 100, 20);
    for (guint i = 0; i < count; i++) {
        built_loop(&built,
                   (PpLoop){ .id = (int)i, .parent = (i + 1) % count, .parent_is_stated = TRUE },
                   0.1, 0.02);
    }
    const PpNest *nest = pp_breakdown_nest(built_breakdown(&built));
    double top_pct = 0;

    for (guint i = nest->first_loop[0]; i != PP_NONE; i = nest->nodes[i].next_sibling) {
        top_pct += nest->nodes[i].inclusive_pct;
    }
    assert_int_equal(nest->link_counts[PP_LINK_UNPLACED], 3);
    assert_near(top_pct, 0.1 * count, 1e-6);
}

PP_TEST(test_links_of_a_huge_function_are_demoted)
{
    g_auto(BuiltRun) built = built_run(PP_LISTING_LOOPS);

    built_function(&built, "f", "app", NAN, NAN);
    for (guint i = 0; i < 20000; i++) {
        TrueLoop loop = { .parent = i % 2 > 0 ? 0 : -1,
                          .first_line = i / 2 + 1,
                          .last_line = i / 2 + 1,
                          .own = i % 2 > 0 ? 5 : 0.1,
                          .whole = i % 2 > 0 ? 5 : 5.1,
                          .has_children = i % 2 == 0 };

        list_loop(&built, &loop, (int)i, TRUE);
    }
    const PpNest *nest = pp_breakdown_nest(built_breakdown(&built));

    assert_int_equal(nest->link_counts[PP_LINK_LIKELY], 10000);
    assert_int_equal(nest->nodes[19999].parent, 19998);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_certain_link_of_a_random_index_is_wrong),
        cmocka_unit_test(test_no_certain_link_of_a_random_tree_is_wrong),
        cmocka_unit_test(test_folded_tree_has_no_certain_link),
        cmocka_unit_test(test_tree_with_only_inclusive_values_gets_exclusive_ones),
        cmocka_unit_test(test_index_without_inclusive_values_has_only_likely_links),
        cmocka_unit_test(test_stated_circles_and_depths_are_broken),
        cmocka_unit_test(test_links_of_a_huge_function_are_demoted),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
