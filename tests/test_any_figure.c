/* Every figure and page, for made-up data of any shape and at any width. */
#include "figure/figure.h"
#include "support/pages.h"

enum {
    SEEDS = 60,
};

static int
pick(GRand *chance, const int *choices, int count)
{
    return choices[g_rand_int_range(chance, 0, count)];
}

#define PICK(chance, ...)                                                                          \
    pick(chance, (const int[]){ __VA_ARGS__ }, G_N_ELEMENTS(((const int[]){ __VA_ARGS__ })))

static void
append_name(GString *text, GRand *chance, int longest, int number)
{
    static const char letters[] = "abcdeWMil_";
    int length = g_rand_int_range(chance, longest / 2, longest + 1);

    g_string_append_printf(text, "f%d_", number);
    for (int i = 0; i < length; i++) {
        g_string_append_c(text, letters[g_rand_int_range(chance, 0, sizeof letters - 1)]);
    }
}

static void
append_loop(GString *text, GRand *chance, int id, const char *function, double pct, double seconds)
{
    int threads = PICK(chance, 1, 6, 6, 6);
    g_autofree char *place =
        id % 5 == 0 ? g_strdup("libvendor.so.1 -")
                    : g_strdup_printf("app - %s.f90:%d-%d", function, id * 10, id * 10 + 5);

    g_string_append_printf(text, "%d\t%s\t%s\t%s\t%.2f\t%.2f\t%.2f\t%d\t%d\t%d\t%.2f\n", id, place,
                           function, id % 3 == 0 ? "Innermost" : "Single", pct, pct * seconds / 100,
                           pct * seconds / 100 * 6 / threads, threads, PICK(chance, 0, 40, 80, 100),
                           PICK(chance, 6, 50, 100), g_rand_double_range(chance, 1, 9));
}

static char *
random_loops(GRand *chance)
{
    GString *text = g_string_new(
        "Loop id\tSource Location\tSource Function\tLevel\tExclusive Coverage run_0 (%)\t"
        "Exclusive Time w.r.t. Wall Time run_0 (s)\tMax Exclusive Time Over Threads run_0 (s)\tNb "
        "Threads run_0\t"
        "Vectorization Ratio (%)\tVector Length Use (%)\tSpeedup If Fully Vectorized\n");
    g_autoptr(GString) function = g_string_new(NULL);
    int count = PICK(chance, 1, 2, 9, 40, 700);
    int longest = PICK(chance, 2, 12, 60, 1000);
    double seconds = PICK(chance, 3, 90, 4000, 900000);
    double left = PICK(chance, 30, 99, 100);

    for (int id = 1; id <= count; id++) {
        double pct =
            floor(100 * left * g_rand_double_range(chance, 0.05, count < 3 ? 1 : 0.4)) / 100;

        if (id == 1 || g_rand_int_range(chance, 0, 3) == 0) {
            append_name(g_string_truncate(function, 0), chance, longest, id);
        }
        append_loop(text, chance, id, function->str, pct, seconds);
        left -= pct;
    }
    return g_string_free(text, FALSE);
}

static char *
random_runs(GRand *chance, gboolean is_scaling)
{
    GString *text = g_string_new("Name\tModule");
    int runs = PICK(chance, 2, 3, 8, 40);
    int rows = PICK(chance, 1, 3, 15, 120);
    int longest = PICK(chance, 2, 12, 60, 1000);
    double scale = PICK(chance, 1, 70, 200000);

    for (int run = 0; run < runs; run++) {
        g_string_append_c(text, '\t');
        if (is_scaling) {
            g_string_append_printf(text, "%d threads", 1 + run * run);
        } else {
            append_name(text, chance, longest, run);
        }
        g_string_append(text, " (s)");
    }
    for (int row = 0; row < rows; row++) {
        append_name(g_string_append_c(text, '\n'), chance, longest, row);
        g_string_append(text, row % 4 == 3 ? "\tlibmpi.so.40" : "\tapp");
        for (int run = 0; run < runs; run++) {
            double time = scale * g_rand_double_range(chance, 0.2, 3) / (row + 1) /
                          (is_scaling ? run + 1 : 1);

            if (row > 0 && g_rand_int_range(chance, 0, 9) == 0) {
                g_string_append(text, "\tNA");
            } else {
                g_string_append_printf(text, "\t%.3f", time);
            }
        }
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

static char *
random_input(GRand *chance, guint seed)
{
    return seed % 3 == 0 ? random_loops(chance) : random_runs(chance, seed % 3 == 1);
}

/* Returns how many flaws it printed. */
static guint
report_flaws(const LaidOut *made, guint seed, const char *options)
{
    guint flaws = 0;

    for (guint i = 0; i < made->report->pages->len; i++) {
        g_autofree char *flaw =
            scene_flaw(laid_out_page(made, i), strstr(options, "slide") ? 18 : 7);

        if (flaw != NULL) {
            print_error("seed %u, %s, page %u: %.300s\n", seed, options, i + 1, flaw);
            flaws++;
        }
    }
    return flaws;
}

PP_TEST(test_every_figure_is_sound_for_any_data_and_width)
{
    g_autofree const char **kinds = pp_figure_kinds();
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    guint flaws = 0;

    for (guint seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        g_autofree char *input = random_input(chance, seed);

        for (const char **kind = kinds; *kind != NULL; kind++) {
            int width = PICK(chance, 0, 170, 240, g_rand_int_range(chance, 170, 900));
            g_autofree char *size = width == 0 ? g_strdup("slide") : g_strdup_printf("%dpt", width);
            g_autofree char *options = g_strdup_printf("figure=%s size=%s", *kind, size);
            g_auto(LaidOut) made = laid_out(input, options);

            if (made.report != NULL) {
                if (made.report->pages->len != 1) {
                    fail_msg("seed %u, %s: not one page", seed, options);
                }
                assert_near(laid_out_page(&made, 0)->width, width == 0 ? 960 : width, 1e-9);
                flaws += report_flaws(&made, seed, options);
                g_hash_table_add(drawn, (gpointer)*kind);
            }
        }
    }
    assert_int_equal(flaws, 0);
    assert_int_equal(g_hash_table_size(drawn), g_strv_length((char **)kinds));
}

PP_TEST(test_every_page_is_sound_and_a_ticket_is_one)
{
    static const char *const templates[] = { "template=ticket", "template=report",
                                             "template=slides" };
    guint flaws = 0;

    for (guint seed = 0; seed < SEEDS / 2; seed++) {
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        g_autofree char *input = random_input(chance, seed);

        for (gsize i = 0; i < G_N_ELEMENTS(templates); i++) {
            g_auto(LaidOut) made = laid_out(input, templates[i]);

            assert_non_null(made.report);
            assert_true(i > 0 || made.report->pages->len == 1);
            flaws += report_flaws(&made, seed, templates[i]);
        }
    }
    assert_int_equal(flaws, 0);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_figure_is_sound_for_any_data_and_width),
        cmocka_unit_test(test_every_page_is_sound_and_a_ticket_is_one),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
