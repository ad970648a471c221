/* Measures and places rich text. */
#pragma once

#include "document/document.h"

/* Where one line goes. */
typedef struct {
    double x;      /* its left edge, its middle or its right edge, as `align` says */
    double middle; /* the y on which it is centred */
    PpAlign align;
    double max_width; /* it is shortened in its middle to fit; 0 for no limit */
} PpAnchor;

/* Where wrapped text goes. */
typedef struct {
    double x, top, width;
    PpAlign align;
    guint max_lines; /* an ellipsis ends it there; 0 for no limit */
} PpMeasureBox;

static inline PpFont
pp_body_font(const PpFrame *frame, PpInk ink)
{
    return (PpFont){ .size = frame->type.body, .ink = ink };
}

static inline PpFont
pp_small_font(const PpFrame *frame, PpInk ink)
{
    return (PpFont){ .size = frame->type.small, .ink = ink };
}

static inline PpFont
pp_strong(PpFont font)
{
    font.style |= PP_STYLE_STRONG;
    return font;
}

/* The pen of rules and outlines, which grows with the type. */
static inline PpPen
pp_thin_pen(const PpFrame *frame, PpInk ink)
{
    return (PpPen){ .ink = ink, .width = frame->type.body / 17 };
}

double pp_line_pitch(const PpFrame *frame, PpFont font);

double pp_span_width(const PpFrame *frame, PpFont font, const PpSpan *span);

/* The width of its longest line. NULL is empty. */
double pp_text_width(const PpFrame *frame, PpFont font, const char *rich);

/* Returns the width drawn. */
double pp_text_draw(PpScene *scene, const PpFrame *frame, PpFont font, const char *rich,
                    PpAnchor anchor);

typedef struct {
    const PpTable *table;
    guint row, column;
} PpCellPlace;

/* The same for a cell's text, which if shortened still differs from those around it. */
void pp_cell_draw(PpScene *scene, const PpFrame *frame, PpFont font, PpCellPlace cell,
                  PpAnchor anchor);

/* Returns its height. With a NULL scene it only measures. */
double pp_paragraph_draw(PpScene *scene, const PpFrame *frame, PpFont font, const char *rich,
                         PpMeasureBox box);

/* The least width at which it takes at most `lines` lines with no word broken. */
double pp_paragraph_least_width(const PpFrame *frame, PpFont font, const char *rich, guint lines);
