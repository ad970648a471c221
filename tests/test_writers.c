/* The writers that take a document as it is, on documents made by hand. */
#include "support/testing.h"
#include "write/markdown_inline.h"
#include "write/monospace.h"
#include "write/writer.h"

static char *
try_to_write(const PpDocument *document, const char *extension, GError **error)
{
    g_autoptr(PpTheme) theme = pp_theme_load("light", NULL);
    g_autoptr(PpTypesetter) typesetter = pp_typesetter_new(theme);
    g_autoptr(GString) out = g_string_new(NULL);
    PpWriteJob job = { .document = document, .theme = theme, .typesetter = typesetter };

    return pp_writer_find(extension, NULL)->write(&job, out, error) ? g_strdup(out->str) : NULL;
}

static char *
write_as(const PpDocument *document, const char *extension)
{
    char *text = try_to_write(document, extension, NULL);

    assert_non_null(text);
    assert_true(g_utf8_validate(text, -1, NULL));
    return text;
}

static PpTable *
add_table(PpDocument *document)
{
    PpTable *table = pp_block_add(document->body, PP_BLOCK_TABLE)->table = pp_table_new("loop");

    pp_table_add_column(table, (PpTableColumn){ .label = "Name" });
    pp_table_add_column(table, (PpTableColumn){ .label = "Share", .kind = PP_CELLS_BAR });
    return table;
}

static PpCell *
add_row(PpTable *table, PpTableRow row, const char *name, double share)
{
    PpCell *cells = pp_table_add_row(table, row);

    cells[0].text = name;
    pp_table_set_number(table, &cells[1], share, pp_percent(share));
    pp_table_add_segment(table, &cells[1], (PpSegment){ .value = share, .ink = PP_INK_PRIMARY });
    return cells;
}

static PpDocument *
tree_document(void)
{
    PpDocument *document = pp_document_new();
    PpTable *table = add_table(document);

    add_row(table, (PpTableRow){ .kind = PP_ROW_HEAD }, PP_CODE("solve"), 0.1 + 40.2)->full =
        "solve(int, \"x\")";
    add_row(table, (PpTableRow){ .depth = 1, .dash = PP_DASH_DASHED }, "Loop 7", 20.15);
    add_row(table, (PpTableRow){ 0 }, "=1+1", NAN);
    table->left_out = 1200;
    return document;
}

PP_TEST(test_csv_holds_raw_numbers_whole_names_and_no_formula)
{
    g_autoptr(PpDocument) document = tree_document();
    g_autofree char *csv = write_as(document, "csv");

    assert_string_equal(csv, "Name,\"Share, %\",Tree depth,Doubt\n"
                             "\"solve(int, \"\"x\"\")\",40.3,0,\n"
                             "Loop 7,20.15,1,likely\n"
                             "\"'=1+1\",,0,\n"
                             "\"1,200 more loops are not shown.\",,,\n");
}

PP_TEST(test_csv_leaves_missing_numbers_empty_and_empty_columns_out)
{
    g_autoptr(PpDocument) document = pp_document_new();
    PpTable *table = add_table(document);

    pp_table_add_column(table, (PpTableColumn){ .label = "Module" });
    add_row(table, (PpTableRow){ 0 }, "NA", NAN)[1].text = "NA";
    add_row(table, (PpTableRow){ 0 }, "solve", 0)[2].text = PP_STRONG(PP_DASH);

    g_autofree char *csv = write_as(document, "csv");

    assert_string_equal(csv, "Name,\"Share, %\"\nNA,\nsolve,0\n");
}

PP_TEST(test_text_draws_bars_to_scale)
{
    g_autoptr(PpDocument) document = tree_document();
    g_autofree char *text = write_as(document, "txt");

    assert_contains(text, "solve              40.30% ████████████████████████\n"
                          "  Loop 7 (likely)  20.15% ████████████\n"
                          "=1+1                    –\n");
}

PP_TEST(test_every_format_counts_rows_left_out_and_marks_a_guessed_link)
{
    static const char *const extensions[] = { "html", "md", "tex", "csv", "txt" };
    g_autoptr(PpDocument) document = tree_document();

    pp_block_child(document->body, 0)->table->note = "Times are rounded.";
    for (gsize i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *text = write_as(document, extensions[i]);
        const char *row = strstr(text, "Loop 7");
        g_autofree char *rest_of_row = g_strndup(row, strcspn(row, "\n"));

        assert_contains(text, "1,200 more loops are not shown. Times are rounded.");
        assert_contains(rest_of_row, "likely");
    }
}

PP_TEST(test_exports_refuse_a_document_without_data)
{
    static const char *const extensions[] = { "tex", "csv" };
    g_autoptr(PpDocument) document = pp_document_new();

    add_table(document)->is_data = FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autoptr(GError) error = NULL;

        assert_null(try_to_write(document, extensions[i], &error));
        assert_contains(error->message, "no table");
    }
}

PP_TEST(test_text_keeps_within_its_width_and_loses_no_number)
{
    g_autoptr(PpDocument) document = pp_document_new();
    PpTable *table = add_table(document);
    g_autoptr(GString) name = g_string_new(NULL);

    pp_append_repeated(name, "求解", 2000);
    pp_block_add(document->body, PP_BLOCK_HEADING)->text = name->str;
    for (guint i = 0; i < 40; i++) {
        pp_table_add_column(table, (PpTableColumn){ .label = name->str, .kind = PP_CELLS_NUMBER });
    }
    PpCell *cells = add_row(table, (PpTableRow){ .depth = 200 }, name->str, 5);

    for (guint i = 0; i < 40; i++) {
        pp_table_set_number(table, &cells[2 + i], i, pp_fixed(i + 0.125, 3));
    }
    g_autofree char *text = write_as(document, "txt");

    assert_in_range(pp_monospace_width(text), 90, 100);
    for (guint i = 0; i < 40; i++) {
        assert_contains(text, pp_fixed(i + 0.125, 3).text);
    }
}

PP_TEST(test_markdown_keeps_text_from_becoming_markup)
{
    static const char *const cases[][2] = {
        { PP_CODE("a|b"), "`a|b`" },
        { PP_CODE("`x``"), "``` `x`` ```" },
        { PP_CODE("a") PP_CODE("b"), "`ab`" },
        { "<b>*a*</b> [x](y)", "\\<b\\>\\*a\\*\\</b\\> \\[x\\](y)" },
        { "1. first", "1\\. first" },
        { "1.5× faster", "1.5× faster" },
        { "    /close", "\\/close" },
        { "ask @all about #12", "ask `@all` about `#12`" },
        { PP_STRONG("Measured.") " One", "**Measured.** One" },
        { "x" PP_STRONG(PP_CODE("y")) "z", "x<strong>`y`</strong>z" },
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) out = g_string_new(NULL);

        pp_markdown_append_rich(out, cases[i][0], PP_STYLE_PLAIN, PP_MARKDOWN_LINE);
        assert_string_equal(out->str, cases[i][1]);
    }
}

PP_TEST(test_html_embeds_only_the_fonts_and_script_that_it_uses)
{
    g_autoptr(PpDocument) document = pp_document_new();

    pp_block_add(document->body, PP_BLOCK_PARAGRAPH)->text = "AVAILABLE </p>";

    g_autofree char *html = write_as(document, "html");
    const char *font = strstr(html, "base64,") + strlen("base64,");
    g_autofree char *encoded = g_strndup(font, strcspn(font, ")"));
    gsize size;
    const guchar *bytes = g_base64_decode_inplace(encoded, &size);

    assert_contains(html, "AVAILABLE &lt;/p&gt;");
    assert_lacks(html, "<script");
    assert_lacks(font, "@font-face");
    assert_in_range(size, 500, 20000);
    assert_non_null(memmem(bytes, size, "kern", 4));
    assert_null(memmem(bytes, size, "liga", 4));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_csv_holds_raw_numbers_whole_names_and_no_formula),
        cmocka_unit_test(test_csv_leaves_missing_numbers_empty_and_empty_columns_out),
        cmocka_unit_test(test_text_draws_bars_to_scale),
        cmocka_unit_test(test_every_format_counts_rows_left_out_and_marks_a_guessed_link),
        cmocka_unit_test(test_exports_refuse_a_document_without_data),
        cmocka_unit_test(test_text_keeps_within_its_width_and_loses_no_number),
        cmocka_unit_test(test_markdown_keeps_text_from_becoming_markup),
        cmocka_unit_test(test_html_embeds_only_the_fonts_and_script_that_it_uses),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
