#include "scene/theme.h"

#include <hb.h>

#include "base/assets.h"
#include "base/confined.h"
#include "base/number.h"
#include "base/suggest.h"
#include "base/xml.h"
#include "scene/png_size.h"

enum {
    MOST_COLORS = PP_HEAT_STEPS,
};

static const double legible_contrast = 4.5;

static const char *const builtin_names[] = { "light", "dark", "print", NULL };
static const char *const color_names[PP_INK_SERIES + 1] = {
    "text",    "muted",        "paper",        "rule",         "hairline",
    "accent",  "accent-pale",  "primary",      "primary-deep", "primary-pale",
    "neutral", "neutral-deep", "neutral-pale",
};
static const char *const style_names[PP_STYLE_COUNT + 1] = { "text", "strong", "code",
                                                             "strong-code" };
static const char *const scale_names[PP_SCALE_COUNT + 1] = { "page", "paper", "slide" };
static const char *const bundled_fonts[PP_STYLE_COUNT] = {
    "fonts/SourceSans3-Regular.ttf",
    "fonts/SourceSans3-Semibold.ttf",
    "fonts/JetBrainsMono-Regular.ttf",
    "fonts/JetBrainsMono-Bold.ttf",
};

static gboolean apply_builtin(PpTheme *theme, const char *name, PpPlace place, GError **error);

static gboolean
find_name(const char *what, const char *typed, const char *const *names, PpPlace place,
          guint *index, GError **error)
{
    for (*index = 0; names[*index] != NULL; ++*index) {
        if (g_str_equal(names[*index], typed)) {
            return TRUE;
        }
    }
    g_autofree char *hint = pp_suggest(typed, names);

    return pp_fail_at(error, PP_ERROR_PARSE, place, "unknown %s \"%s\"; %s", what, typed, hint);
}

static const char *
attribute_or_empty(const xmlNode *element, const char *name)
{
    const char *value = pp_xml_attribute(element, name);

    return value != NULL ? value : "";
}

static gboolean
read_choice(const xmlNode *element, const char *attribute, const char *const *names, guint *index,
            GError **error)
{
    return find_name(attribute, attribute_or_empty(element, attribute), names,
                     pp_xml_place(element), index, error);
}

/* Returns how many it read, or 0 on failure. */
static guint
read_colors(const xmlNode *element, const char *attribute, guint32 colors[MOST_COLORS],
            GError **error)
{
    const char *text = attribute_or_empty(element, attribute);
    guint count = 0;

    text += strspn(text, " ,");
    while (count < MOST_COLORS && *text == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        colors[count++] = (guint32)g_ascii_strtoull(text + 1, NULL, 16) & 0xffffff;
        text += 7 + strspn(text + 7, " ,");
    }
    if (count == 0 || *text != '\0') {
        pp_fail_at(error, PP_ERROR_PARSE, pp_xml_place(element),
                   "%s is not a colour; write each as in \"#1a4f8b\"", attribute);
        return 0;
    }
    return count;
}

static gboolean
apply_color(PpTheme *theme, const xmlNode *element, GError **error)
{
    guint32 colors[MOST_COLORS];
    guint ink;

    if (!read_choice(element, "name", color_names, &ink, error) ||
        read_colors(element, "value", colors, error) == 0) {
        return FALSE;
    }
    theme->colors[ink] = colors[0];
    return TRUE;
}

static gboolean
apply_series(PpTheme *theme, const xmlNode *element, GError **error)
{
    guint32 colors[MOST_COLORS];
    guint count = read_colors(element, "colors", colors, error);

    memcpy(theme->colors + PP_INK_SERIES, colors, MIN(count, PP_SERIES_COUNT) * sizeof *colors);
    return count > 0;
}

static guint32
mix(guint32 from, guint32 to, double share)
{
    guint32 mixed = 0;

    for (int shift = 0; shift < 24; shift += 8) {
        double channel = (from >> shift & 0xff) * (1 - share) + (to >> shift & 0xff) * share;

        mixed |= (guint32)lround(channel) << shift;
    }
    return mixed;
}

static gboolean
apply_heat(PpTheme *theme, const xmlNode *element, GError **error)
{
    guint32 stops[MOST_COLORS];
    guint count = read_colors(element, "colors", stops, error);

    for (guint step = 0; count > 0 && step < PP_HEAT_STEPS; step++) {
        double position = (double)(step * (count - 1)) / (PP_HEAT_STEPS - 1);
        guint below = (guint)position;

        theme->colors[PP_INK_HEAT + step] =
            mix(stops[below], stops[MIN(below + 1, count - 1)], position - below);
    }
    return count > 0;
}

static gboolean
apply_sizes(PpTheme *theme, const xmlNode *element, GError **error)
{
    static const char *const names[] = { "title", "heading", "lead", "body", "small" };
    guint index;

    if (!read_choice(element, "for", scale_names, &index, error)) {
        return FALSE;
    }
    PpTypeScale *scale = &theme->scales[index];
    double *sizes[] = { &scale->title, &scale->heading, &scale->lead, &scale->body, &scale->small };

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *text = pp_xml_attribute(element, names[i]);

        if (text != NULL &&
            (!pp_number_parse(text, strlen(text), sizes[i]) || *sizes[i] < 4 || *sizes[i] > 96)) {
            return pp_fail_at(error, PP_ERROR_PARSE, pp_xml_place(element),
                              "%s=\"%s\" is not a size; give points, from 4 to 96", names[i], text);
        }
    }
    return TRUE;
}

static gboolean
read_file_beside(const xmlNode *element, GBytes **bytes, GError **error)
{
    PpPlace place = pp_xml_place(element);
    g_autofree char *folder = g_path_get_dirname(place.file);

    g_bytes_unref(*bytes);
    *bytes = pp_read_confined(folder, attribute_or_empty(element, "file"), place, error);
    return *bytes != NULL;
}

static gboolean
is_font(GBytes *bytes)
{
    hb_blob_t *blob = hb_blob_create(g_bytes_get_data(bytes, NULL), (guint)g_bytes_get_size(bytes),
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    gboolean has_glyphs = hb_face_get_glyph_count(face) > 0;

    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return has_glyphs;
}

static gboolean
apply_font(PpTheme *theme, const xmlNode *element, GError **error)
{
    guint style;

    return read_choice(element, "for", style_names, &style, error) &&
           read_file_beside(element, &theme->fonts[style], error) &&
           (is_font(theme->fonts[style]) ||
            pp_fail_at(error, PP_ERROR_PARSE, pp_xml_place(element),
                       "the file is not a font; give a .ttf or .otf file"));
}

static gboolean
apply_logo(PpTheme *theme, const xmlNode *element, GError **error)
{
    PpPngSize size;

    return read_file_beside(element, &theme->logo, error) &&
           (pp_png_size(theme->logo, &size) ||
            pp_fail_at(error, PP_ERROR_PARSE, pp_xml_place(element),
                       "the logo is not a PNG file of at most 16,384 px a side; convert it"));
}

static const char *const element_names[] = { "color", "series", "heat", "sizes",
                                             "font",  "logo",   NULL };
static const struct {
    gboolean (*apply)(PpTheme *theme, const xmlNode *element, GError **error);
    const char *attributes[7];
} elements[] = {
    { .apply = apply_color, .attributes = { "name", "value" } },
    { .apply = apply_series, .attributes = { "colors" } },
    { .apply = apply_heat, .attributes = { "colors" } },
    { .apply = apply_sizes, .attributes = { "for", "title", "heading", "lead", "body", "small" } },
    { .apply = apply_font, .attributes = { "for", "file" } },
    { .apply = apply_logo, .attributes = { "file" } },
};

static gboolean
check_attributes(const xmlNode *element, const char *const *known, GError **error)
{
    guint index;

    for (const xmlAttr *each = element->properties; each != NULL; each = each->next) {
        if (!find_name("attribute", (const char *)each->name, known, pp_xml_place(element), &index,
                       error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean
apply_document(PpTheme *theme, const xmlDoc *document, const char *default_base, GError **error)
{
    static const char *const root_attributes[] = { "version", "base", NULL };
    xmlNode *root = xmlDocGetRootElement(document);
    const char *base = pp_xml_attribute(root, "base");
    guint index;

    if (!g_str_equal((const char *)root->name, "theme") ||
        !g_str_equal(attribute_or_empty(root, "version"), "1")) {
        return pp_fail_at(error, PP_ERROR_PARSE, pp_xml_place(root),
                          "is not a theme that this version reads; start it with "
                          "<theme version=\"1\">");
    }
    base = base != NULL ? base : default_base;
    if (!check_attributes(root, root_attributes, error) ||
        (base != NULL && !apply_builtin(theme, base, pp_xml_place(root), error))) {
        return FALSE;
    }
    for (xmlNode *each = xmlFirstElementChild(root); each; each = xmlNextElementSibling(each)) {
        if (!find_name("element", (const char *)each->name, element_names, pp_xml_place(each),
                       &index, error) ||
            !check_attributes(each, elements[index].attributes, error) ||
            !elements[index].apply(theme, each, error)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean
apply_builtin(PpTheme *theme, const char *name, PpPlace place, GError **error)
{
    guint index;

    if (!find_name("theme", name, builtin_names, place, &index, error)) {
        return FALSE;
    }
    g_autofree char *path = g_strdup_printf("templates/themes/%s.xml", name);
    const PpAsset *asset = pp_asset_find(path);
    g_autoptr(xmlDoc) document = pp_xml_parse(path, asset->data, pp_asset_size(asset), error);

    return document != NULL && apply_document(theme, document, NULL, error);
}

static gboolean
apply_file(PpTheme *theme, const char *path, GError **error)
{
    g_autoptr(xmlDoc) document = pp_xml_parse_file(path, error);

    return document != NULL && apply_document(theme, document, "light", error);
}

static double
luminance(guint32 color)
{
    static const double weights[] = { 0.0722, 0.7152, 0.2126 };
    double sum = 0;

    for (int i = 0; i < 3; i++) {
        double channel = (color >> 8 * i & 0xff) / 255.0;

        sum += weights[i] *
               (channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4));
    }
    return sum;
}

double
pp_color_contrast(guint32 a, guint32 b)
{
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);

    return MAX(ratio, 1 / ratio);
}

/* Black or white reads on any colour. */
static guint32
legible_on(const PpTheme *theme, guint32 fill)
{
    const guint32 choices[] = { theme->colors[PP_INK_TEXT], theme->colors[PP_INK_PAPER], 0xffffff };

    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (pp_color_contrast(choices[i], fill) >= legible_contrast) {
            return choices[i];
        }
    }
    return 0x000000;
}

PpTheme *
pp_theme_load(const char *name_or_path, GError **error)
{
    g_autoptr(PpTheme) theme = g_new0(PpTheme, 1);
    gboolean is_file = strpbrk(name_or_path, "./") != NULL;

    for (guint style = 0; style < PP_STYLE_COUNT; style++) {
        const PpAsset *font = pp_asset_find(bundled_fonts[style]);

        theme->fonts[style] = g_bytes_new_static(font->data, pp_asset_size(font));
    }
    if (is_file ? !apply_file(theme, name_or_path, error)
                : !apply_builtin(theme, name_or_path, (PpPlace){ 0 }, error)) {
        return NULL;
    }
    for (guint fill = 0; fill < PP_INK_ON; fill++) {
        theme->colors[PP_INK_ON + fill] = legible_on(theme, theme->colors[fill]);
    }
    return g_steal_pointer(&theme);
}

void
pp_theme_free(PpTheme *theme)
{
    if (theme == NULL) {
        return;
    }
    for (guint style = 0; style < PP_STYLE_COUNT; style++) {
        g_bytes_unref(theme->fonts[style]);
    }
    g_bytes_unref(theme->logo);
    g_free(theme);
}
