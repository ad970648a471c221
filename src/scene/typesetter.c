/* Reports use no ligatures, which would hide "->" and "fl" from a search. So in the theme's own
 * fonts a character is one glyph, and all that shaping adds is the kerning of pairs: each pair is
 * shaped once, and a table of 100,000 numbers costs no more shaping than one of 100. */
#include "scene/typesetter.h"

#include "scene/system_fonts.h"

enum {
    ASCII = 128,
    /* Pango counts widths in an int, which a longer stretch could overflow. */
    LONGEST_STRETCH_BYTES = 512,
};

typedef struct {
    const PpTypeface *face; /* NULL: the theme's fonts lack it */
    guint id;
    double advance;
} Letter;

typedef struct {
    PpTypeface face;
    hb_font_t *kerner; /* the same font without its substitutions */
    Letter ascii[ASCII];
    /* In font units, doubled and plus one, so that 0 is a pair not yet shaped. */
    gint16 kerning[ASCII][ASCII];
} Font;

struct PpTypesetter {
    const PpTheme *theme;
    Font *fonts[PP_STYLE_COUNT];
    hb_buffer_t *buffer;
    PpSystemFonts *system_fonts;
    gunichar missing_character;
};

PpTypesetter *
pp_typesetter_new(const PpTheme *theme)
{
    PpTypesetter *typesetter = g_new(PpTypesetter, 1);

    *typesetter = (PpTypesetter){ .theme = theme, .buffer = hb_buffer_create() };
    return typesetter;
}

void
pp_typesetter_free(PpTypesetter *typesetter)
{
    if (typesetter == NULL) {
        return;
    }
    for (guint style = 0; style < PP_STYLE_COUNT; style++) {
        if (typesetter->fonts[style] != NULL) {
            hb_font_destroy(typesetter->fonts[style]->face.font);
            hb_font_destroy(typesetter->fonts[style]->kerner);
            g_free(typesetter->fonts[style]);
        }
    }
    hb_buffer_destroy(typesetter->buffer);
    pp_system_fonts_free(typesetter->system_fonts);
    g_free(typesetter);
}

static hb_blob_t *
table_for_kerning(G_GNUC_UNUSED hb_face_t *face, hb_tag_t tag, void *whole)
{
    return tag == HB_TAG('G', 'S', 'U', 'B') ? NULL : hb_face_reference_table(whole, tag);
}

static Font *
font_of(PpTypesetter *typesetter, PpStyle style)
{
    if (typesetter->fonts[style] != NULL) {
        return typesetter->fonts[style];
    }
    GBytes *file = g_bytes_ref(typesetter->theme->fonts[style]);
    hb_blob_t *blob =
        hb_blob_create(g_bytes_get_data(file, NULL), (guint)g_bytes_get_size(file),
                       HB_MEMORY_MODE_READONLY, file, (hb_destroy_func_t)g_bytes_unref);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_face_t *unsubstituted = hb_face_create_for_tables(table_for_kerning, face, NULL);
    Font *font = g_new0(Font, 1);

    font->face =
        (PpTypeface){ .font = hb_font_create(face), .units_per_em = hb_face_get_upem(face) };
    font->kerner = hb_font_create(unsubstituted);
    hb_face_destroy(unsubstituted);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    typesetter->fonts[style] = font;
    return font;
}

static Letter
letter_in(const Font *font, gunichar character)
{
    Letter letter = { 0 };

    if (hb_font_get_nominal_glyph(font->face.font, character, &letter.id)) {
        letter.face = &font->face;
        letter.advance =
            hb_font_get_glyph_h_advance(font->face.font, letter.id) / font->face.units_per_em;
    }
    return letter;
}

static gboolean
needs_shaping(gunichar character)
{
    GUnicodeScript script = g_unichar_get_script(character);

    return script != G_UNICODE_SCRIPT_COMMON && script != G_UNICODE_SCRIPT_LATIN &&
           script != G_UNICODE_SCRIPT_GREEK && script != G_UNICODE_SCRIPT_CYRILLIC;
}

/* Text and code fonts lend each other the symbols that one lacks. */
static Letter
find_letter(PpTypesetter *typesetter, PpStyle style, gunichar character)
{
    if (needs_shaping(character)) {
        return (Letter){ 0 };
    }
    /* A reader searches for "3 s" with a plain space. */
    character = character == 0xa0 ? ' ' : character;

    Letter letter = letter_in(font_of(typesetter, style), character);

    return letter.face != NULL ? letter
                               : letter_in(font_of(typesetter, style ^ PP_STYLE_CODE), character);
}

static int
shape_pair(PpTypesetter *typesetter, const Font *font, guchar left, guchar right)
{
    const guint8 pair[] = { left, right };
    guint count;

    hb_buffer_clear_contents(typesetter->buffer);
    hb_buffer_add_latin1(typesetter->buffer, pair, 2, 0, 2);
    hb_buffer_set_direction(typesetter->buffer, HB_DIRECTION_LTR);
    hb_buffer_set_script(typesetter->buffer, HB_SCRIPT_LATIN);
    hb_shape(font->kerner, typesetter->buffer, NULL, 0);

    const hb_glyph_position_t *positions =
        hb_buffer_get_glyph_positions(typesetter->buffer, &count);

    return count != 2 ? 0
                      : positions[0].x_advance -
                            hb_font_get_glyph_h_advance(font->face.font, font->ascii[left].id);
}

static double
kerning(PpTypesetter *typesetter, Font *font, guchar left, guchar right)
{
    gint16 *known = &font->kerning[left][right];

    if (*known == 0) {
        *known = (gint16)(2 * shape_pair(typesetter, font, left, right) + 1);
    }
    return (*known - 1) / (2 * font->face.units_per_em);
}

/* Spaces and digits after foreign words belong to the stretch, which keeps right-to-left order. */
static const char *
end_of_foreign(PpTypesetter *typesetter, PpStyle style, const char *text, const char *end)
{
    const char *stop = g_utf8_next_char(text);
    GUnicodeScript script = g_unichar_get_script(g_utf8_get_char(text));
    gboolean runs_leftwards = hb_script_get_horizontal_direction(
                                  g_unicode_script_to_iso15924(script)) == HB_DIRECTION_RTL;

    for (const char *at = stop; at < end && at - text < LONGEST_STRETCH_BYTES;
         at = g_utf8_next_char(at)) {
        if (*at != ' ' && !(runs_leftwards && g_ascii_isdigit(*at)) &&
            find_letter(typesetter, style, g_utf8_get_char(at)).face != NULL) {
            break;
        }
        stop = *at != ' ' ? g_utf8_next_char(at) : stop;
    }
    return stop;
}

static PpGlyph
placeholder(PpTypesetter *typesetter, PpGlyph missing)
{
    Letter box = find_letter(typesetter, PP_STYLE_PLAIN, 0x25a1);

    if (typesetter->missing_character == 0) {
        typesetter->missing_character = missing.id;
    }
    return (PpGlyph){
        .face = box.face != NULL ? box.face : &font_of(typesetter, PP_STYLE_PLAIN)->face,
        .id = box.id,
        .x = missing.x,
    };
}

static double
set_foreign(PpTypesetter *typesetter, const char *text, gsize length, double x, GArray *glyphs)
{
    if (typesetter->system_fonts == NULL) {
        typesetter->system_fonts = pp_system_fonts_new();
    }
    if (typesetter->system_fonts == NULL) {
        PpGlyph box = placeholder(typesetter, (PpGlyph){ .id = g_utf8_get_char(text), .x = x });

        if (glyphs != NULL) {
            g_array_append_val(glyphs, box);
        }
        return PP_PLACEHOLDER_WIDTH;
    }
    const PpShapedText *shaped = pp_system_fonts_shape(typesetter->system_fonts, text, length);

    for (guint i = 0; glyphs != NULL && i < shaped->glyphs->len; i++) {
        PpGlyph glyph = g_array_index(shaped->glyphs, PpGlyph, i);

        glyph.x += x;
        glyph = glyph.face != NULL ? glyph : placeholder(typesetter, glyph);
        g_array_append_val(glyphs, glyph);
    }
    return shaped->width;
}

double
pp_typeset(PpTypesetter *typesetter, PpStyle style, const char *text, gsize length, GArray *glyphs)
{
    Font *font = font_of(typesetter, style);
    const char *end = text + length;
    guchar previous = 0;
    double x = 0;

    while (text < end) {
        guchar byte = (guchar)*text < ASCII ? (guchar)*text : 0;
        const char *next = g_utf8_next_char(text);

        if (byte != 0 && font->ascii[byte].face == NULL) {
            font->ascii[byte] = find_letter(typesetter, style, MAX(byte, ' '));
        }
        Letter letter =
            byte != 0 ? font->ascii[byte] : find_letter(typesetter, style, g_utf8_get_char(text));

        if (letter.face == NULL) {
            next = end_of_foreign(typesetter, style, text, end);
            letter.advance = set_foreign(typesetter, text, (gsize)(next - text), x, glyphs);
        } else if (previous != 0 && byte != 0 && (style & PP_STYLE_CODE) == 0) {
            x += kerning(typesetter, font, previous, byte);
        }
        if (letter.face != NULL && glyphs != NULL) {
            PpGlyph glyph = { .face = letter.face, .id = letter.id, .x = x };

            g_array_append_val(glyphs, glyph);
        }
        x += letter.advance;
        previous = byte;
        text = next;
    }
    return x;
}

gunichar
pp_typesetter_missing_character(const PpTypesetter *typesetter)
{
    return typesetter->missing_character;
}
