#include "analyse/labels.h"
#include "support/testing.h"

typedef struct {
    const char *input, *stated, *compiler, *flags, *program;
    guint threads;
} Run;

/* A run without an input belongs to the one before; an empty run ends the list. */
static void
assert_labels(const char *expected, const Run *runs)
{
    g_autoptr(PpProfile) profile = pp_profile_new();

    for (; runs->input != NULL || runs->threads > 0; runs++) {
        if (runs->input != NULL) {
            g_autofree char *name = g_path_get_basename(runs->input);

            GPtrArray *paths = pp_profile_add_input(profile, name)->paths = g_ptr_array_new();

            g_ptr_array_add(paths, (gpointer)runs->input);
        }
        PpRun *run = pp_profile_append_run(profile, runs->stated != NULL ? runs->stated : "run_0",
                                           (PpPlace){ 0 }, NULL);

        run->label_is_stated = runs->stated != NULL;
        run->facts[PP_FACT_COMPILER] = pp_profile_intern(profile, runs->compiler);
        run->facts[PP_FACT_FLAGS] = pp_profile_intern(profile, runs->flags);
        run->facts[PP_FACT_APPLICATION] = pp_profile_intern(profile, runs->program);
        run->threads = runs->threads;
    }
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(GString) labels = g_string_new(NULL);

        pp_label_runs(profile);
        for (guint i = 0; i < profile->runs->len; i++) {
            g_string_append_printf(labels, "|%s", pp_profile_run(profile, i)->label);
        }
        assert_string_equal(labels->str + 1, expected);
    }
}

#define ASSERT_LABELS(expected, ...) assert_labels(expected, (Run[]){ __VA_ARGS__, { 0 } })

PP_TEST(test_lone_and_stated_labels_stay)
{
    ASSERT_LABELS("run_0", { .input = "a", .compiler = "GCC 14" });
    ASSERT_LABELS("old|new", { .input = "a", .stated = "old" }, { .input = "b", .stated = "new" });
    ASSERT_LABELS("old|b", { .input = "a", .stated = "old" }, { .input = "b" });
}

PP_TEST(test_labels_say_what_differs)
{
    ASSERT_LABELS("GCC|Clang", { .input = "a", .compiler = "GCC 14.2" },
                  { .input = "b", .compiler = "Clang 19" });
    ASSERT_LABELS("GCC 14.2|GCC 9", { .input = "a", .compiler = "GCC 14.2" },
                  { .input = "b", .compiler = "GCC 9" });
    ASSERT_LABELS("1 thread|8 threads", { .input = "a", .threads = 1 }, { .threads = 8 });
    ASSERT_LABELS("old|new", { .input = "a", .threads = 1, .program = "old" },
                  { .threads = 8, .program = "new" });
    ASSERT_LABELS("-O3|-O3 -flto", { .input = "a", .flags = "-g -O3" },
                  { .input = "b", .flags = "-g -O3 -flto" });
    ASSERT_LABELS("GCC 1 thread|GCC 2 threads|ICX 1 thread",
                  { .input = "a", .compiler = "GCC 9", .threads = 1 },
                  { .compiler = "GCC 9", .threads = 2 },
                  { .input = "b", .compiler = "ICX 2025", .threads = 1 });
}

PP_TEST(test_labels_take_the_differing_words_of_names)
{
    ASSERT_LABELS("O2|O3-native", { .input = "app-O2.perf.txt" },
                  { .input = "app-O3-native.perf.txt" });
    ASSERT_LABELS("run-1|run-2", { .input = "my-run-1.txt" }, { .input = "my-run-2.txt" });
    ASSERT_LABELS("app|app-new", { .input = "app.txt" }, { .input = "app-new.txt" });
    ASSERT_LABELS("app|app.new", { .input = "app.txt" }, { .input = "app.new.txt" });
    ASSERT_LABELS("gcc|icx", { .input = "gcc/perf.txt" }, { .input = "icx/perf.txt" });
    ASSERT_LABELS("run_0|run_0 (2)", { .input = "/home/al/p.txt" }, { .input = "/home/bo/p.txt" });
    ASSERT_LABELS("a|b", { .input = "/app/a/p.txt" }, { .input = "/app/b/p.txt" });
    ASSERT_LABELS("é|è", { .input = "é.txt" }, { .input = "è.txt" });
}

PP_TEST(test_labels_always_end_up_distinct)
{
    ASSERT_LABELS("run_0|run_0 (2)", { .input = "a.txt" }, { .input = "a.txt" });
    ASSERT_LABELS("x a|x b", { .input = "a", .stated = "x" }, { .input = "b", .stated = "x" });
    ASSERT_LABELS("x|x (3)|x (2)", { .input = "a", .stated = "x" }, { .input = "a", .stated = "x" },
                  { .input = "a", .stated = "x (2)" });
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lone_and_stated_labels_stay),
        cmocka_unit_test(test_labels_say_what_differs),
        cmocka_unit_test(test_labels_take_the_differing_words_of_names),
        cmocka_unit_test(test_labels_always_end_up_distinct),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
