#include <unistd.h>

#include "support/template_trial.h"
#include "template/source_lines.h"

static const char *
excerpt(PpTrial *trial, PpLines lines, guint context, guint most)
{
    g_autofree char *root = g_build_filename(trial->folder, "root", NULL);
    PpSourceTree *tree = pp_source_tree_new(root, NULL);
    PpExcerpt found = pp_source_tree_excerpt(
        tree, (PpExcerptRequest){ .lines = lines, .context = context, .most = most }, trial->arena);

    pp_source_tree_free(tree);
    return found.text;
}

PP_TEST(test_lines_are_numbered_unindented_and_clean)
{
    g_autoptr(PpTrial) trial = pp_trial_new("avbp-loops.txt", NULL);

    pp_trial_write(trial, "root/a.c", "one\r\n\tfor (;;)\r\n\r\n\t  x\x01\xff;\r\nfive");
    assert_string_equal(excerpt(trial, (PpLines){ "a.c", 2, 4 }, 0, 9),
                        "2  for (;;)\n3\n4    x\\x01\\xff;");
    assert_string_equal(excerpt(trial, (PpLines){ "a.c", 2, 0 }, 9, 2),
                        "1  one\n2      for (;;)\n   … 3 more lines");
    assert_contains(excerpt(trial, (PpLines){ "a.c", 4, 6 }, 0, 9), "shorter than");
}

PP_TEST(test_the_longest_shared_ending_wins_and_a_tie_shows_nothing)
{
    g_autoptr(PpTrial) trial = pp_trial_new("avbp-loops.txt", NULL);

    pp_trial_write(trial, "root/x/solver/a.c", "right");
    pp_trial_write(trial, "root/x/presolver/a.c", "wrong");
    assert_string_equal(excerpt(trial, (PpLines){ "/old/solver/a.c", 1, 1 }, 0, 9), "1  right");
    assert_contains(excerpt(trial, (PpLines){ "a.c", 1, 1 }, 0, 9), "several files");
}

PP_TEST(test_only_files_below_the_root_are_read)
{
    g_autoptr(PpTrial) trial = pp_trial_new("avbp-loops.txt", NULL);
    const char *outside = pp_trial_write(trial, "b.c", "private");
    const char *const names[] = { "../b.c", outside, "up/b.c", "link.c" };

    pp_trial_write(trial, "root/a.c", "");
    assert_int_equal(
        symlink(outside, pp_arena_printf(trial->arena, "%s/root/link.c", trial->folder)), 0);
    assert_int_equal(symlink("..", pp_arena_printf(trial->arena, "%s/root/up", trial->folder)), 0);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_contains(excerpt(trial, (PpLines){ names[i], 1, 1 }, 0, 9), "is not shown");
    }
}

PP_TEST(test_the_report_shows_source_only_with_a_root)
{
    g_autoptr(PpTrial) trial = pp_trial_new("avbp-loops.txt", NULL);
    g_autoptr(GString) source = g_string_new(NULL);

    for (int line = 1; line <= 200; line++) {
        g_string_append_printf(source, "statement_%d\n", line);
    }
    pp_trial_write(trial, "src/get_bcells.f90", source->str);
    assert_lacks(pp_trial_run(trial, "report"), "Source of");
    trial->input.source_root = trial->folder;
    assert_contains(pp_trial_run(trial, "report"), "\n170  statement_170\n");
    trial->input.source_root = pp_arena_printf(trial->arena, "%s/absent", trial->folder);
    assert_contains(pp_trial_run(trial, "report"), "cannot read the source root");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lines_are_numbered_unindented_and_clean),
        cmocka_unit_test(test_the_longest_shared_ending_wins_and_a_tie_shows_nothing),
        cmocka_unit_test(test_only_files_below_the_root_are_read),
        cmocka_unit_test(test_the_report_shows_source_only_with_a_root),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
