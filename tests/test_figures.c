/* What each figure says of a small input. */
#include "support/pages.h"

#define LOOP_HEADER                                                                                \
    "Loop id|Source Location|Source Function|Level|Exclusive Coverage run_0 (%)|Exclusive Time "   \
    "w.r.t. Wall Time run_0 (s)|Max Exclusive Time Over Threads run_0 (s)|Nb Threads "             \
    "run_0|Vectorization Ratio (%)|Vector Length Use (%)|Speedup If Fully Vectorized\n"

static const char loops[] =
    LOOP_HEADER "1|app - flux.c:10-20|flux|Single|40.00|40.00|40.00|4|0|25|4\n"
                "2|app - pack.c:5-9|pack|Single|10.00|10.00|40.00|1|100|100|1\n"
                "3|app - halo.c:7-8|halo|Single|6.00|6.00|6.00|4|80|50|2\n"
                "4|app - halo.c:30-38|halo|Single|4.00|4.00|4.00|4|80|50|2\n";

static const char builds[] =
    "Name|old (s)|new (s)\nsolve|60|20\npack|10|15\nhalo|10|5\nlegacy|0.5|NA\n";

static void
assert_rows(const char *input, const char *options, const char *expected_csv)
{
    g_auto(LaidOut) made = laid_out(input, options);
    size_t size;

    assert_non_null(made.report);

    g_autofree char *csv = pp_report_render(made.report, "csv", &size, NULL);
    g_auto(GStrv) lines = g_strsplit(csv, "\r\n", -1);
    g_autofree char *joined = g_strjoinv("\n", lines);

    assert_contains(joined, expected_csv);
}

static char *
drawn_texts(const char *input, const char *options)
{
    g_auto(LaidOut) made = laid_out(input, options);

    assert_non_null(made.report);
    return scene_texts(laid_out_page(&made, 0));
}

static void
assert_titled(const char *input, const char *options, const char *title)
{
    g_auto(LaidOut) made = laid_out(input, options);

    assert_non_null(made.report);
    assert_string_equal(made.report->paged_document->title, title);
}

PP_TEST(test_coverage_counts_what_it_folds_and_what_is_not_listed)
{
    g_autofree char *texts = drawn_texts(loops, "figure=coverage top=2");

    assert_contains(texts, "\n2 other loops, none above 6.00%\n10.00\n");
    assert_contains(texts, "\nAll 4 loops\n60.00\n");
    assert_contains(texts, "\n40.00%\n");
    assert_contains(texts, "\nNot in the table\n");
}

PP_TEST(test_the_rest_loses_its_aside_where_room_is_short)
{
    g_autofree char *texts = drawn_texts("Name|Module|Time (s)\na|m|50\nb|m|30\nc|m|10\nd|m|10\n",
                                         "figure=coverage top=2");

    assert_contains(texts, "\n2 other functions");
    assert_lacks(texts, "…");
}

PP_TEST(test_a_paper_figure_has_no_title_unless_asked)
{
    g_autofree char *plain = drawn_texts(loops, "figure=coverage size=ieee-column");
    g_autofree char *titled = drawn_texts(loops, "figure=coverage size=ieee-column title=Mine");

    assert_lacks(plain, "hottest");
    assert_contains(titled, "\nMine\n");
}

PP_TEST(test_balance_names_the_function_that_one_thread_does)
{
    assert_titled(loops, "figure=balance",
                  "The slowest thread spends 40.0" PP_NBSP "s in pack, 4.00× the average");
}

PP_TEST(test_balance_calls_no_share_an_average_where_the_scales_differ)
{
    g_autofree char *texts =
        drawn_texts(LOOP_HEADER "1|app - a.c:1-2|flux|Single|80.00|80.00|50.00|4|0|25|4\n"
                                "2|app - b.c:1-2|pack|Single|10.00|10.00|25.00|1|0|25|4\n",
                    "figure=balance");

    assert_contains(texts, "80.00 → 50.00");
    assert_lacks(texts, "verage over");
    assert_contains(texts, "share of the wall time");
}

PP_TEST(test_gains_follow_amdahl)
{
    /* Loop 1 saves 30% of the time, and the two of halo 5% more. */
    assert_titled(
        loops, "figure=gains",
        "Fully vectorizing one loop gains at most 1.43×, and two more take that to 1.54×");
}

PP_TEST(test_change_adds_up_and_keeps_na_apart_from_zero)
{
    assert_titled(builds, "figure=change",
                  "solve accounts for 40.0" PP_NBSP "s of the 40.5" PP_NBSP
                  "s that new gains against old");
    assert_rows(builds, "figure=change",
                "solve,60,20,-40,3\nhalo,10,5,-5,2\nlegacy,0.5,,-0.5,\npack,10,15,5,");
}

PP_TEST(test_heatmap_counts_the_functions_that_the_winner_wins)
{
    assert_titled(
        builds, "figure=heatmap",
        "new is 2.01× faster than old, and unbeaten in two of the three hottest functions");
}

PP_TEST(test_many_builds_fold_to_baseline_best_and_worst)
{
    g_autoptr(GString) header = g_string_new("Name");
    g_autoptr(GString) row = g_string_new("\nsolve");

    for (int i = 0; i < 40; i++) {
        g_string_append_printf(header, "|b%02d (s)", i);
        g_string_append_printf(row, "|%d", i == 17 ? 1 : i == 31 ? 90 : 20);
    }
    g_autofree char *texts =
        drawn_texts(g_string_append(header, row->str)->str, "figure=heatmap size=acm-column");

    assert_contains(texts, "\nb00\n");
    assert_contains(texts, "\nb17\n");
    assert_contains(texts, "\nb31\n");
    assert_contains(texts, "more builds are not shown");
}

PP_TEST(test_shortened_names_keep_what_tells_them_apart)
{
    g_autofree char *texts = drawn_texts("Name|Time (s)\n"
                                         "advect_momentum_on_grid_X_with_second_limiter|5\n"
                                         "advect_momentum_on_grid_Y_with_second_limiter|4\n",
                                         "figure=coverage size=170pt");

    assert_contains(texts, "_X_");
    assert_contains(texts, "_Y_");
    assert_contains(texts, "…");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_coverage_counts_what_it_folds_and_what_is_not_listed),
        cmocka_unit_test(test_the_rest_loses_its_aside_where_room_is_short),
        cmocka_unit_test(test_a_paper_figure_has_no_title_unless_asked),
        cmocka_unit_test(test_balance_names_the_function_that_one_thread_does),
        cmocka_unit_test(test_balance_calls_no_share_an_average_where_the_scales_differ),
        cmocka_unit_test(test_gains_follow_amdahl),
        cmocka_unit_test(test_change_adds_up_and_keeps_na_apart_from_zero),
        cmocka_unit_test(test_heatmap_counts_the_functions_that_the_winner_wins),
        cmocka_unit_test(test_many_builds_fold_to_baseline_best_and_worst),
        cmocka_unit_test(test_shortened_names_keep_what_tells_them_apart),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
