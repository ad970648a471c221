#include "layout/text.h"

#include "layout/elide.h"

/* Half the height of a digit, in ems: what centres a line by eye. */
static const double middle_to_baseline = 0.33;
static const double slack = 0.01;
static const double least_print_size = 7;

/* A word, or the part of one that has one style. */
typedef struct {
    const char *text;
    gsize length;
    PpFont font;
    double width;
    double space;       /* the width of the spaces after it */
    gboolean ends_word; /* a line may break after it */
    gboolean ends_line;
} Piece;

/* Code is set a little smaller, to match the letters around it, but never below the smallest size.
 */
static PpFont
font_of_span(const PpFrame *frame, PpFont font, const PpSpan *span)
{
    font.style = span->style;
    if ((span->style & PP_STYLE_CODE) != 0) {
        double smallest =
            frame->is_terse ? frame->type.small : MIN(frame->type.small, least_print_size);

        font.size = MAX(0.91 * font.size, MIN(font.size, smallest));
    }
    return font;
}

static double
measure(const PpFrame *frame, PpFont font, const char *text, gsize length)
{
    return font.size * pp_typeset(frame->typesetter, font.style, text, length, NULL);
}

double
pp_span_width(const PpFrame *frame, PpFont font, const PpSpan *span)
{
    return measure(frame, font_of_span(frame, font, span), span->text, span->length);
}

double
pp_line_pitch(const PpFrame *frame, PpFont font)
{
    return font.size * (font.size > frame->type.lead ? 1.22 : 1.36);
}

double
pp_text_width(const PpFrame *frame, PpFont font, const char *rich)
{
    double widest = 0;
    double width = 0;

    for (PpSpan span = { .rest = rich, .base = font.style }; rich != NULL && pp_span_next(&span);) {
        const char *end = span.text + span.length;

        for (const char *line = span.text; line <= end;) {
            const char *feed = memchr(line, '\n', (gsize)(end - line));
            const char *stop = feed != NULL ? feed : end;

            width += measure(frame, font_of_span(frame, font, &span), line, (gsize)(stop - line));
            widest = MAX(widest, width);
            width = feed != NULL ? 0 : width;
            line = stop + 1;
        }
    }
    return widest;
}

static double
aligned(double x, double width, PpAlign align)
{
    return x - (align == PP_ALIGN_RIGHT ? width : align == PP_ALIGN_CENTER ? width / 2 : 0);
}

double
pp_text_draw(PpScene *scene, const PpFrame *frame, PpFont font, const char *rich, PpAnchor anchor)
{
    g_autofree char *shortened = NULL;
    double width = pp_text_width(frame, font, rich);

    if (anchor.max_width > 0 && width > anchor.max_width + slack) {
        rich = shortened = pp_elide(frame, font, rich, NULL, anchor.max_width);
        width = pp_text_width(frame, font, rich);
    }
    PpBox box = {
        .x = aligned(anchor.x, width, anchor.align),
        .y = anchor.middle + middle_to_baseline * font.size,
    };

    for (PpSpan span = { .rest = rich, .base = font.style }; width > 0 && pp_span_next(&span);) {
        PpFont span_font = font_of_span(frame, font, &span);

        box.width = measure(frame, span_font, span.text, span.length);
        pp_scene_text(scene, box, span_font, span.text, span.length);
        box.x += box.width;
    }
    return width;
}

void
pp_cell_draw(PpScene *scene, const PpFrame *frame, PpFont font, PpCellPlace cell, PpAnchor anchor)
{
    const char *text = pp_table_cell(cell.table, cell.row, cell.column)->text;
    g_autofree char *shortened = NULL;

    if (anchor.max_width > 0 && pp_text_width(frame, font, text) > anchor.max_width + slack) {
        /* "27 other loops, none above 1%" loses its aside, and not its middle. */
        const char *aside =
            pp_table_row(cell.table, cell.row)->kind == PP_ROW_REST ? strstr(text, ", ") : NULL;

        text = shortened =
            aside != NULL
                ? g_strndup(text, (gsize)(aside - text))
                : pp_elide(frame, font, text, pp_find_lookalike(cell.table, cell.row, cell.column),
                           anchor.max_width);
        anchor.max_width = aside != NULL ? anchor.max_width : 0;
    }
    pp_text_draw(scene, frame, font, text, anchor);
}

/* A word that is wider than any line may break after a separator, and else wherever a line ends. */
static void
add_word(GArray *pieces, const PpFrame *frame, Piece word, double max_width)
{
    const char *end = word.text + word.length;
    Piece part = { .text = word.text, .font = word.font, .ends_word = TRUE };

    word.width = measure(frame, word.font, word.text, word.length);
    for (const char *at = word.text; word.width > max_width + slack && at < end;) {
        gsize length = (gsize)(g_utf8_next_char(at) - at);
        double width = measure(frame, word.font, at, length);

        if (part.length > 0 && (part.width + width > max_width ||
                                (part.length > 1 && strchr("_-/,", at[-1]) != NULL))) {
            g_array_append_val(pieces, part);
            part = (Piece){ .text = at, .font = word.font, .ends_word = TRUE };
        }
        part.length += length;
        part.width += width;
        at += length;
    }
    if (part.text != word.text) {
        word.text = part.text;
        word.length = part.length;
        word.width = part.width;
    }
    g_array_append_val(pieces, word);
}

static GArray *
split(const PpFrame *frame, PpFont font, const char *rich, double max_width)
{
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));

    for (PpSpan span = { .rest = rich, .base = font.style }; rich != NULL && pp_span_next(&span);) {
        const char *end = span.text + span.length;

        for (const char *at = span.text; at < end;) {
            Piece word = { .text = at, .font = font_of_span(frame, font, &span) };

            word.length = MIN(strcspn(at, " \n\x01\x02\x03\x04\x05\x06"), (gsize)(end - at));
            at += word.length;

            gsize spaces = at < end ? strspn(at, " ") : 0;

            word.space = measure(frame, word.font, at, spaces);
            at += spaces;
            word.ends_line = at < end && *at == '\n';
            word.ends_word = spaces > 0 || word.ends_line;
            at += word.ends_line ? 1 : 0;
            add_word(pieces, frame, word, max_width);
        }
    }
    /* A unit such as "s" or "%" never stands on a line of its own. */
    if (pieces->len > 1 && g_array_index(pieces, Piece, pieces->len - 1).length == 1) {
        g_array_index(pieces, Piece, pieces->len - 2).ends_word = FALSE;
    }
    return pieces;
}

/* How many of the pieces go on one line: at least one. */
static guint
fill_line(const Piece *pieces, guint count, double max_width)
{
    guint whole_words = 0;
    double x = 0;

    for (guint i = 0; i < count; i++) {
        if (i > 0 && x + pieces[i].width > max_width + slack) {
            return whole_words > 0 ? whole_words : i;
        }
        if (pieces[i].ends_line) {
            return i + 1;
        }
        x += pieces[i].width + pieces[i].space;
        whole_words = pieces[i].ends_word ? i + 1 : whole_words;
    }
    return count;
}

/* Returns where it ends. Pieces that follow each other in the text become one mark. */
static double
draw_line(PpScene *scene, const PpFrame *frame, const Piece *pieces, guint count, PpAnchor anchor,
          double baseline)
{
    double width = -pieces[count - 1].space;

    for (guint i = 0; i < count; i++) {
        width += pieces[i].width + pieces[i].space;
    }
    PpBox box = { .x = aligned(anchor.x, width, anchor.align), .y = baseline };

    for (guint first = 0, last = 0; first < count; first = ++last) {
        const char *end = pieces[last].text + pieces[last].length;

        while (last + 1 < count && pieces[last + 1].text == end + strspn(end, " ")) {
            last++;
            end = pieces[last].text + pieces[last].length;
        }
        gsize length =
            (gsize)(end - pieces[first].text) + (last + 1 < count ? strspn(end, " ") : 0);

        box.width = measure(frame, pieces[first].font, pieces[first].text, length);
        if (length > 0) {
            pp_scene_text(scene, box, pieces[first].font, pieces[first].text, length);
        }
        box.x += box.width;
    }
    return box.x;
}

/* A word that fills the line by itself gives up its last letters. */
static void
trim_piece(const PpFrame *frame, Piece *piece, double max_width)
{
    while (piece->length > 0 && piece->width > max_width + slack) {
        piece->length = (gsize)(g_utf8_prev_char(piece->text + piece->length) - piece->text);
        piece->width = measure(frame, piece->font, piece->text, piece->length);
    }
}

static void
draw_cut_line(PpScene *scene, const PpFrame *frame, PpFont font, Piece *pieces, guint count,
              PpAnchor anchor)
{
    double ellipsis = pp_text_width(frame, font, "…");
    double room = anchor.max_width - ellipsis;

    count = fill_line(pieces, count, room);
    trim_piece(frame, pieces, room);
    anchor.x = aligned(anchor.x, ellipsis, anchor.align);

    double end = draw_line(scene, frame, pieces, count, anchor,
                           anchor.middle + middle_to_baseline * font.size);

    pp_text_draw(scene, frame, font, "…", (PpAnchor){ .x = end, .middle = anchor.middle });
}

double
pp_paragraph_draw(PpScene *scene, const PpFrame *frame, PpFont font, const char *rich,
                  PpMeasureBox box)
{
    g_autoptr(GArray) pieces = split(frame, font, rich, box.width);
    PpAnchor anchor = { .x = box.x - aligned(0, box.width, box.align),
                        .align = box.align,
                        .max_width = box.width };
    double pitch = pp_line_pitch(frame, font);
    guint lines = 0;

    for (guint first = 0; first < pieces->len && (lines == 0 || lines != box.max_lines); lines++) {
        Piece *line = &g_array_index(pieces, Piece, first);
        guint left = pieces->len - first;
        guint count = fill_line(line, left, box.width);

        anchor.middle = box.top + (lines + 0.5) * pitch;
        if (scene != NULL && count < left && lines + 1 == box.max_lines) {
            draw_cut_line(scene, frame, font, line, left, anchor);
        } else if (scene != NULL) {
            draw_line(scene, frame, line, count, anchor,
                      anchor.middle + middle_to_baseline * font.size);
        }
        first += count;
    }
    return lines * pitch;
}

static guint
count_lines(const GArray *pieces, double width)
{
    guint lines = 0;

    for (guint first = 0; first < pieces->len; lines++) {
        first += fill_line(&g_array_index(pieces, Piece, first), pieces->len - first, width);
    }
    return lines;
}

double
pp_paragraph_least_width(const PpFrame *frame, PpFont font, const char *rich, guint lines)
{
    g_autoptr(GArray) pieces = split(frame, font, rich, INFINITY);
    double enough = pp_text_width(frame, font, rich) + font.size / 4;
    double too_little = 0;
    double word = 0;

    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);

        word += piece->width;
        too_little = MAX(too_little, word);
        word = piece->ends_word ? 0 : word + piece->space;
    }
    for (int step = 0; step < 8; step++) {
        double width = (enough + too_little) / 2;

        *(count_lines(pieces, width) <= lines ? &enough : &too_little) = width;
    }
    return enough;
}
