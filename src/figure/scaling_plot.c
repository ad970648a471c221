#include "figure/scaling_plot.h"

typedef struct {
    const PpChart *chart;
    const PpComparison *comparison;
    PpScene *scene;
    PpBox area;
    double low, high; /* log2 of the speedups at its bottom and top */
} Plot;

/* The name at the end of a line. */
typedef struct {
    const char *name;
    double speedup, y;
    PpPen pen;
    PpInk ink;
} Tag;

static const PpCell *
cell_at(const Plot *plot, guint row, guint place)
{
    return pp_table_cell(plot->chart->table, row, 1 + place);
}

static gboolean
is_line(guint row)
{
    return row == PP_SCALING_SPEEDUP_ROW || row >= PP_SCALING_FIRST_FUNCTION_ROW;
}

static double
x_of(const Plot *plot, guint place)
{
    const PpComparison *comparison = plot->comparison;

    return plot->area.x + plot->area.width * log2(pp_ideal_at(comparison, place)) /
                              log2(pp_ideal_at(comparison, comparison->run_count - 1));
}

static double
y_of(const Plot *plot, double speedup)
{
    double level = CLAMP(log2(speedup), plot->low, plot->high);

    return plot->area.y + plot->area.height * (plot->high - level) / (plot->high - plot->low);
}

static void
measure_range(Plot *plot)
{
    guint count = plot->comparison->run_count;

    plot->low = 0;
    plot->high = log2(pp_ideal_at(plot->comparison, count - 1));
    for (guint row = 0; row < plot->chart->table->rows->len; row++) {
        for (guint place = 0; is_line(row) && place < count; place++) {
            double level = log2(cell_at(plot, row, place)->value);

            plot->low = isfinite(level) ? MIN(plot->low, level) : plot->low;
            plot->high = isfinite(level) ? MAX(plot->high, level) : plot->high;
        }
    }
}

static void
draw_levels(const Plot *plot, double label_x)
{
    const PpFrame *frame = plot->chart->frame;
    PpFont font = pp_small_font(frame, PP_INK_MUTED);
    int step = (int)ceil(1.8 * font.size * (plot->high - plot->low) / plot->area.height);

    for (int level = step * (int)ceil(plot->low / step); level <= plot->high + 1e-9;
         level += step) {
        double y = y_of(plot, exp2(level));
        const char *label = pp_arena_printf(plot->chart->arena, level < 0 ? "1/%s" : "%s×",
                                            pp_fixed(exp2(abs(level)), 0).text);

        pp_scene_line(plot->scene, label_x + 0.4 * font.size, y, plot->area.x + plot->area.width, y,
                      pp_thin_pen(frame, level == 0 ? PP_INK_RULE : PP_INK_HAIRLINE));
        pp_text_draw(plot->scene, frame, font, label,
                     (PpAnchor){ .x = label_x, .middle = y, .align = PP_ALIGN_RIGHT });
    }
}

static Tag
draw_line(const Plot *plot, guint row)
{
    double em = plot->chart->frame->type.body;
    guint count = plot->comparison->run_count;
    gboolean is_total = row == PP_SCALING_SPEEDUP_ROW;
    PpPen pen = { .ink = is_total ? PP_INK_TEXT
                                  : (PpInk)(PP_INK_SERIES + row - PP_SCALING_FIRST_FUNCTION_ROW),
                  .width = em * (is_total ? 0.2 : 0.11) };
    double radius = MIN(1.6 * pen.width, MAX(plot->area.width / count / 4, pen.width / 2));
    double speedup = 1;

    for (guint place = 0, before = 0; place < count; place++) {
        if (cell_at(plot, row, place)->value > 0) {
            double y = y_of(plot, cell_at(plot, row, place)->value);

            if (place > 0) {
                pp_scene_line(plot->scene, x_of(plot, before), y_of(plot, speedup),
                              x_of(plot, place), y, pen);
            }
            pp_scene_circle(plot->scene, x_of(plot, place), y, radius, (PpPen){ .ink = pen.ink });
            speedup = cell_at(plot, row, place)->value;
            before = place;
        }
    }
    return (Tag){ .name = is_total ? PP_STRONG("whole run")
                                   : pp_table_cell(plot->chart->table, row, 0)->text,
                  .speedup = speedup,
                  .pen = pen,
                  .ink = PP_INK_TEXT };
}

static Tag
draw_ideal(const Plot *plot)
{
    guint last = plot->comparison->run_count - 1;
    Tag tag = { .name = "ideal",
                .speedup = pp_ideal_at(plot->comparison, last),
                .pen = pp_thin_pen(plot->chart->frame, PP_INK_MUTED),
                .ink = PP_INK_MUTED };

    tag.pen.dash = PP_DASH_DASHED;
    pp_scene_line(plot->scene, x_of(plot, 0), y_of(plot, 1), x_of(plot, last),
                  y_of(plot, tag.speedup), tag.pen);
    return tag;
}

static int
by_speedup(const void *a, const void *b)
{
    return pp_compare_falling(((const Tag *)a)->speedup, ((const Tag *)b)->speedup);
}

/* Each tag starts level with its line, and crowded neighbours push each other apart. */
static void
spread_tags(const Plot *plot, GArray *tags, double pitch)
{
    Tag *tag = &g_array_index(tags, Tag, 0);

    for (guint i = 0; i < tags->len; i++) {
        tag[i].y = y_of(plot, tag[i].speedup);
    }
    for (guint round = 0; round < 100; round++) {
        for (guint i = 1; i < tags->len; i++) {
            double push = MAX(pitch - (tag[i].y - tag[i - 1].y), 0) / 2;

            tag[i - 1].y -= push;
            tag[i].y += push;
        }
        tag[0].y = MAX(tag[0].y, plot->area.y);
        tag[tags->len - 1].y = MIN(tag[tags->len - 1].y, plot->area.y + plot->area.height);
    }
}

static void
draw_tags(const Plot *plot, GArray *tags)
{
    const PpFrame *frame = plot->chart->frame;
    double em = frame->type.body;
    double x = plot->area.x + plot->area.width;

    g_array_sort(tags, by_speedup);
    spread_tags(plot, tags, 1.3 * em);
    for (guint i = 0; i < tags->len; i++) {
        const Tag *tag = &g_array_index(tags, Tag, i);
        PpFont font = pp_body_font(frame, tag->ink);
        PpPen leader = pp_thin_pen(frame, tag->pen.ink);

        leader.dash = PP_DASH_DOTTED;
        pp_scene_line(plot->scene, x + 0.4 * em, y_of(plot, tag->speedup), x + 1.2 * em, tag->y,
                      leader);
        pp_scene_circle(plot->scene, x + 1.45 * em, tag->y, 0.22 * em,
                        (PpPen){ .ink = tag->pen.ink });
        double value = pp_text_draw(
            plot->scene, frame, tag->pen.ink == PP_INK_TEXT ? pp_strong(font) : font,
            pp_speedup(tag->speedup).text,
            (PpAnchor){ .x = frame->width, .middle = tag->y, .align = PP_ALIGN_RIGHT });

        pp_text_draw(plot->scene, frame, font, tag->name,
                     (PpAnchor){ .x = x + 2 * em,
                                 .middle = tag->y,
                                 .max_width = MAX(frame->width - x - 2.4 * em - value, em) });
    }
}

/* Runs whose numbers would collide are left unlabelled; the last, the first and the best never are
 * if the others can give way. */
static gboolean *
choose_labelled_runs(const Plot *plot, double column_width)
{
    const PpComparison *comparison = plot->comparison;
    guint count = comparison->run_count;
    gboolean *is_labelled = g_new0(gboolean, count);
    guint favourites[] = { count - 1, 0, 0 };

    while (comparison->runs_by_threads[favourites[2]] != comparison->best) {
        favourites[2]++;
    }
    for (guint i = 0; i < G_N_ELEMENTS(favourites) + count; i++) {
        guint place =
            i < G_N_ELEMENTS(favourites) ? favourites[i] : i - (guint)G_N_ELEMENTS(favourites);
        gboolean has_room = TRUE;

        for (guint other = 0; other < count && has_room; other++) {
            has_room =
                !is_labelled[other] || fabs(x_of(plot, other) - x_of(plot, place)) >= column_width;
        }
        is_labelled[place] |= has_room;
    }
    return is_labelled;
}

/* The thread counts, and under them the totals of each run. */
static void
draw_axis(const Plot *plot, double column_width, double pitch)
{
    const PpChart *chart = plot->chart;
    const PpFrame *frame = chart->frame;
    g_autofree gboolean *is_labelled = choose_labelled_runs(plot, column_width);
    double top = plot->area.y + plot->area.height + 0.8 * frame->type.body;

    for (guint line = 0; line <= PP_SCALING_FIRST_FUNCTION_ROW; line++) {
        double middle = top + (line + 0.5) * pitch + (line > 0 ? 0.3 * frame->type.body : 0);

        pp_text_draw(plot->scene, frame, pp_body_font(frame, PP_INK_MUTED),
                     line == 0 ? pp_table_column(chart->table, 0)->label
                               : pp_table_cell(chart->table, line - 1, 0)->text,
                     (PpAnchor){ .middle = middle, .max_width = plot->area.x - column_width / 2 });
        for (guint place = 0; place < plot->comparison->run_count; place++) {
            gboolean is_best = plot->comparison->runs_by_threads[place] == plot->comparison->best;
            PpFont font =
                pp_body_font(frame, is_best && line > 0 ? PP_INK_PRIMARY_DEEP : PP_INK_TEXT);

            if (is_labelled[place]) {
                pp_text_draw(plot->scene, frame, is_best || line == 0 ? pp_strong(font) : font,
                             line == 0 ? pp_table_column(chart->table, 1 + place)->label
                                       : cell_at(plot, line - 1, place)->text,
                             (PpAnchor){ .x = x_of(plot, place),
                                         .middle = middle,
                                         .align = PP_ALIGN_CENTER });
            }
        }
    }
    pp_scene_line(plot->scene, 0, top + pitch + 0.1 * frame->type.body,
                  plot->area.x + plot->area.width + column_width / 2,
                  top + pitch + 0.1 * frame->type.body, pp_thin_pen(frame, PP_INK_RULE));
}

/* The widest text in those rows and columns of the table. */
static double
widest(const PpChart *chart, guint first_row, guint end_row, guint first_column, guint end_column)
{
    PpFont font = pp_strong(pp_body_font(chart->frame, PP_INK_TEXT));
    double width = 0;

    for (guint row = first_row; row < end_row; row++) {
        for (guint column = first_column; column < end_column; column++) {
            width = MAX(width, pp_text_width(chart->frame, font,
                                             pp_table_cell(chart->table, row, column)->text));
        }
    }
    return width;
}

void
pp_scaling_plot_paint(const PpChart *chart, PpScene *scene)
{
    const PpFrame *frame = chart->frame;
    guint rows = chart->table->rows->len;
    double em = frame->type.body;
    double pitch = 1.35 * em;
    double column_width =
        widest(chart, 0, PP_SCALING_FIRST_FUNCTION_ROW, 1, chart->table->columns->len) + 0.6 * em;
    double left = MIN(widest(chart, 0, PP_SCALING_FIRST_FUNCTION_ROW, 0, 1), 0.25 * frame->width) +
                  column_width / 2;
    double right =
        MIN(MAX(widest(chart, PP_SCALING_FIRST_FUNCTION_ROW, rows, 0, 1), 4.5 * em) + 5.4 * em,
            0.42 * frame->width);
    double around = 0.7 * em + 1.1 * em + (PP_SCALING_FIRST_FUNCTION_ROW + 1) * pitch;
    double notes_height = (frame->is_terse ? 1.7 : 4) * em;
    double room =
        frame->max_height - scene->height - around - (chart->notes->len > 0 ? notes_height : 1);
    g_autoptr(GArray) tags = g_array_new(FALSE, FALSE, sizeof(Tag));
    Plot plot = {
        .chart = chart,
        .comparison = chart->analysis->comparison,
        .scene = scene,
        .area = { left, scene->height + 0.7 * em, MAX(frame->width - left - right, em),
                  MAX(MIN(room, CLAMP(0.36 * frame->width, 13 * em, 22 * em)),
                      pitch * rows - pitch) },
    };

    measure_range(&plot);
    draw_levels(&plot, left - 0.9 * em);

    Tag tag = draw_ideal(&plot);

    g_array_append_val(tags, tag);
    for (guint row = rows; row-- > 0;) {
        if (is_line(row)) {
            tag = draw_line(&plot, row);
            g_array_append_val(tags, tag);
        }
    }
    draw_tags(&plot, tags);
    draw_axis(&plot, column_width, pitch);
    scene->height += plot.area.height + around;
}
