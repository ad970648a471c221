/* Text, tables and page breaks, on documents built by hand. */
#include "layout/pages.h"
#include "layout/text.h"
#include "support/pages.h"

typedef struct {
    PpTheme *theme;
    PpTypesetter *typesetter;
    PpDocument *document;
    PpFrame frame;
} Desk;

static int
set_up(void **state)
{
    Desk *desk = *state = g_new(Desk, 1);

    desk->theme = pp_theme_load("light", NULL);
    desk->typesetter = pp_typesetter_new(desk->theme);
    desk->document = pp_document_new();
    desk->frame = pp_page_frame(&desk->document->page, desk->theme, desk->typesetter);
    return 0;
}

static int
tear_down(void **state)
{
    Desk *desk = *state;

    pp_document_free(desk->document);
    pp_typesetter_free(desk->typesetter);
    pp_theme_free(desk->theme);
    g_free(desk);
    return 0;
}

static char *
wrap(const Desk *desk, const char *text, PpMeasureBox box)
{
    g_autoptr(PpScene) scene = pp_scene_new(box.width);

    scene->height =
        pp_paragraph_draw(scene, &desk->frame, pp_body_font(&desk->frame, PP_INK_TEXT), text, box);
    assert_null(scene_flaw(scene, 7));
    return scene_texts(scene);
}

static void
add_heading(PpBlock *parent, const char *text)
{
    PpBlock *heading = pp_block_add(parent, PP_BLOCK_HEADING);

    heading->text = text;
    heading->level = 2;
}

static void
add_table(PpBlock *parent, guint rows)
{
    PpTable *table = pp_block_add(parent, PP_BLOCK_TABLE)->table = pp_table_new("row");

    pp_table_add_column(table, (PpTableColumn){ .label = "Name" });
    pp_table_add_column(table, (PpTableColumn){ .label = "Time, s", .kind = PP_CELLS_NUMBER });
    for (guint i = 0; i < rows; i++) {
        PpCell *cells = pp_table_add_row(table, (PpTableRow){ 0 });

        cells[0].text = pp_arena_printf(table->arena, "row %u", i);
        pp_table_set_number(table, &cells[1], 1, pp_fixed(1, 0));
    }
}

PP_TEST(test_pairs_are_kerned_and_never_joined)
{
    const Desk *desk = *state;
    g_autoptr(GArray) glyphs = g_array_new(FALSE, FALSE, sizeof(PpGlyph));
    double apart = pp_typeset(desk->typesetter, PP_STYLE_PLAIN, "T", 1, NULL) +
                   pp_typeset(desk->typesetter, PP_STYLE_PLAIN, "o", 1, NULL);

    assert_true(pp_typeset(desk->typesetter, PP_STYLE_PLAIN, "To", 2, NULL) < apart - 0.02);
    pp_typeset(desk->typesetter, PP_STYLE_PLAIN, "ff", 2, glyphs);
    pp_typeset(desk->typesetter, PP_STYLE_CODE, "->", 2, glyphs);
    assert_int_equal(glyphs->len, 4);
}

PP_TEST(test_a_long_name_breaks_after_its_separator)
{
    g_autofree char *lines = wrap(*state, PP_CODE("orig_HBM"), (PpMeasureBox){ .width = 33 });

    assert_string_equal(lines, "\norig_\nHBM\n");
}

PP_TEST(test_a_cut_line_keeps_its_ellipsis_inside)
{
    for (PpAlign align = PP_ALIGN_LEFT; align <= PP_ALIGN_RIGHT; align++) {
        g_autofree char *lines =
            wrap(*state, "abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstuvwxyz",
                 (PpMeasureBox){ .width = 30, .align = align, .max_lines = 2 });

        assert_true(g_str_has_suffix(lines, "\n…\n"));
    }
}

PP_TEST(test_a_long_table_repeats_its_header_and_loses_no_row)
{
    const Desk *desk = *state;
    g_autoptr(GString) all = g_string_new(NULL);

    add_table(desk->document->body, 400);

    g_autoptr(GPtrArray) pages = pp_paginate(desk->document, desk->theme, desk->typesetter);

    assert_true(pages->len > 3);
    for (guint i = 0; i < pages->len; i++) {
        g_autofree char *texts = scene_texts(pages->pdata[i]);

        assert_true(g_str_has_prefix(texts, "\nName\nTime, s\n"));
        assert_null(scene_flaw(pages->pdata[i], 7));
        g_string_append(all, texts);
    }
    for (guint i = 0; i < 400; i++) {
        g_autofree char *row = g_strdup_printf("\nrow %u\n", i);

        assert_non_null(strstr(all->str, row));
        assert_ptr_equal(strstr(all->str, row), g_strrstr(all->str, row));
    }
}

PP_TEST(test_no_heading_is_stranded_and_a_short_table_is_never_parted)
{
    const Desk *desk = *state;

    for (guint filler = 30; filler < 60; filler++) {
        g_autoptr(PpDocument) document = pp_document_new();

        add_table(document->body, filler);
        add_heading(document->body, "Next");
        add_table(document->body, 10);

        g_autoptr(GPtrArray) pages = pp_paginate(document, desk->theme, desk->typesetter);
        g_autofree char *last = scene_texts(pages->pdata[pages->len - 1]);

        assert_contains(last, "\nNext\nName\nTime, s\nrow 0\n");
    }
}

PP_TEST(test_a_page_that_must_fit_counts_the_rows_that_it_cuts)
{
    const Desk *desk = *state;

    desk->document->page.flow = PP_FLOW_FIT;
    add_table(desk->document->body, 200);

    g_autoptr(GPtrArray) pages = pp_paginate(desk->document, desk->theme, desk->typesetter);
    g_autofree char *texts = scene_texts(pages->pdata[0]);
    gint64 last_shown = g_ascii_strtoll(g_strrstr(texts, "\nrow ") + 5, NULL, 10);
    g_autofree char *note = g_strdup_printf("\n%d more rows are not shown.", 199 - (int)last_shown);

    assert_int_equal(pages->len, 1);
    assert_true(last_shown > 30);
    assert_contains(texts, note);
}

static PpScene *
draw_fixed_height(const PpDrawing *drawing, const PpFrame *frame)
{
    PpScene *scene = pp_scene_new(frame->width);

    scene->height = g_ascii_strtod(drawing->description, NULL);
    return scene;
}

static void
free_drawing(PpDrawing *drawing)
{
    g_free(drawing);
}

static void
add_panel(PpBlock *parent, const char *height)
{
    PpBlock *stack = pp_block_add(parent, PP_BLOCK_STACK);
    PpDrawing drawing = { .description = height, .draw = draw_fixed_height, .free = free_drawing };

    stack->keeps_together = TRUE;
    add_heading(stack, height);
    pp_block_add(stack, PP_BLOCK_FIGURE)->drawing = g_memdup2(&drawing, sizeof drawing);
}

PP_TEST(test_a_small_figure_fills_the_gap_before_a_large_one)
{
    const Desk *desk = *state;

    add_panel(desk->document->body, "450");
    add_panel(desk->document->body, "600");
    add_panel(desk->document->body, "200");

    g_autoptr(GPtrArray) pages = pp_paginate(desk->document, desk->theme, desk->typesetter);
    g_autofree char *first = scene_texts(pages->pdata[0]);

    assert_int_equal(pages->len, 2);
    assert_string_equal(first, "\n450\n200\n");
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_pairs_are_kerned_and_never_joined, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_long_name_breaks_after_its_separator, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(test_a_cut_line_keeps_its_ellipsis_inside, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(test_a_long_table_repeats_its_header_and_loses_no_row,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(
            test_no_heading_is_stranded_and_a_short_table_is_never_parted, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_page_that_must_fit_counts_the_rows_that_it_cuts,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_small_figure_fills_the_gap_before_a_large_one,
                                        set_up, tear_down),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
