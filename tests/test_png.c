/* PNG files, read back by Cairo's own decoder. */
#include <stdio.h>

#include "support/pages.h"
#include "write/painter.h"

static const char input[] = "Name|Time (s)\nsolve|60\npack|25\nhalo|15\n";

static cairo_status_t
read_bytes(void *stream, unsigned char *data, unsigned int length)
{
    return fread(data, 1, length, stream) == length ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_READ_ERROR;
}

static cairo_surface_t *
decode(const LaidOut *made)
{
    size_t size;
    g_autofree char *png = pp_report_render(made->report, "png", &size, NULL);
    FILE *stream = fmemopen(png, size, "r");
    cairo_surface_t *image = cairo_image_surface_create_from_png_stream(read_bytes, stream);

    fclose(stream);
    assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
    return image;
}

/* Draws the page as a host program would, on a screen of that density. */
static int
largest_difference(const LaidOut *made, cairo_surface_t *image, double density)
{
    int height = cairo_image_surface_get_height(image);
    g_autoptr(cairo_surface_t) direct = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, cairo_image_surface_get_width(image), height);
    int largest = 0;

    cairo_surface_set_device_scale(direct, density, density);

    g_autoptr(cairo_t) cairo = cairo_create(direct);

    assert_true(pp_report_draw_page(made->report, 0, cairo, NULL));
    cairo_surface_flush(direct);
    /* The last row is only partly on the page. */
    for (int i = 0; i < (height - 1) * cairo_image_surface_get_stride(image); i++) {
        largest = MAX(largest, abs(cairo_image_surface_get_data(image)[i] -
                                   cairo_image_surface_get_data(direct)[i]));
    }
    return largest;
}

PP_TEST(test_it_holds_the_pixels_that_were_drawn)
{
    g_auto(LaidOut) made = laid_out(input, "figure=coverage size=500pt dpi=576");
    g_autoptr(cairo_surface_t) image = decode(&made);

    assert_int_equal(cairo_image_surface_get_width(image), 4000);
    assert_true(largest_difference(&made, image, 8) <= 1);
}

PP_TEST(test_a_transparent_one_keeps_its_colours)
{
    g_auto(LaidOut) made = laid_out(input, "figure=coverage size=500pt dpi=144 transparent");
    g_autoptr(cairo_surface_t) image = decode(&made);

    assert_int_equal(*(const guint32 *)cairo_image_surface_get_data(image), 0);
    assert_true(largest_difference(&made, image, 2) <= 1);
}

PP_TEST(test_text_is_stamped_where_the_scene_has_it)
{
    g_auto(LaidOut) made = laid_out(input, "figure=coverage size=500pt dpi=216");
    g_autoptr(cairo_surface_t) image = decode(&made);
    const PpScene *scene = laid_out_page(&made, 0);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
    guint found = 0;

    for (guint i = 0; i < scene->marks->len; i++) {
        const PpMark *mark = pp_scene_mark(scene, i);
        gboolean has_ink = FALSE;

        if (mark->kind == PP_MARK_TEXT && g_str_equal(mark->text, "halo")) {
            for (int x = (int)(3 * mark->x); x < (int)(3 * (mark->x + mark->width)); x++) {
                has_ink |= (pixels[((int)(3 * mark->y) - 5) * 1500 + x] & 0xff) < 0x60;
            }
        }
        found += has_ink ? 1 : 0;
    }
    assert_int_equal(found, 1);
}

PP_TEST(test_one_past_the_limit_is_refused)
{
    g_auto(LaidOut) made = laid_out(input, "figure=coverage size=2000pt dpi=600");
    PpError *error = NULL;
    size_t size;

    assert_null(pp_report_render(made.report, "png", &size, &error));
    assert_contains(pp_error_message(error), "16,384");
    pp_error_free(error);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_holds_the_pixels_that_were_drawn),
        cmocka_unit_test(test_a_transparent_one_keeps_its_colours),
        cmocka_unit_test(test_text_is_stamped_where_the_scene_has_it),
        cmocka_unit_test(test_one_past_the_limit_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
