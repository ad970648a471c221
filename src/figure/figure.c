#include "figure/figure.h"

#include "figure/chart.h"

enum {
    MOST_ROWS_ON_A_SLIDE = 8,
};

extern const PpFigureKind pp_coverage_figure;
extern const PpFigureKind pp_nest_figure;
extern const PpFigureKind pp_heatmap_figure;
extern const PpFigureKind pp_balance_figure;
extern const PpFigureKind pp_vectorization_figure;
extern const PpFigureKind pp_gains_figure;
extern const PpFigureKind pp_categories_figure;
extern const PpFigureKind pp_builds_figure;
extern const PpFigureKind pp_change_figure;
extern const PpFigureKind pp_scaling_figure;

static const PpFigureKind *const kinds[] = {
    &pp_coverage_figure,      &pp_nest_figure,    &pp_heatmap_figure,    &pp_balance_figure,
    &pp_vectorization_figure, &pp_gains_figure,   &pp_categories_figure, &pp_builds_figure,
    &pp_change_figure,        &pp_scaling_figure,
};

typedef struct {
    PpDrawing drawing;
    PpFigureRequest request;
    const PpFigureKind *kind;
    char *description;
} Figure;

/* A chart with its drawing, made for one value of `top`. */
typedef struct {
    PpChart *chart;
    PpScene *scene;
} Attempt;

const char **
pp_figure_kinds(void)
{
    const char **names = g_new0(const char *, G_N_ELEMENTS(kinds) + 1);

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        names[i] = kinds[i]->name;
    }
    return names;
}

static const PpFigureKind *
kind_of(const PpFigureRequest *request)
{
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(kinds[i]->name, request->kind)) {
            return kinds[i];
        }
    }
    g_assert_not_reached();
}

const char *
pp_figure_obstacle(const PpFigureRequest *request)
{
    return kind_of(request)->obstacle(request);
}

PpCaption
pp_figure_caption(const PpFigureRequest *request, PpArena *arena)
{
    return kind_of(request)->caption(request, arena);
}

static Attempt
attempt(const Figure *figure, const PpFrame *frame, guint top)
{
    PpChart *chart = pp_chart_new(&figure->request, frame, top);

    figure->kind->fill(chart);
    return (Attempt){ .chart = chart, .scene = pp_chart_draw(chart, figure->kind) };
}

static void
discard(Attempt unwanted)
{
    pp_scene_free(unwanted.scene);
    pp_chart_free(unwanted.chart);
}

static gboolean
fits(Attempt made)
{
    const PpFrame *frame = made.chart->frame;

    return made.scene->height <= frame->max_height &&
           (!frame->is_terse || made.chart->table->rows->len <= MOST_ROWS_ON_A_SLIDE);
}

/* With as many rows as fit, or else with one. */
static Attempt
fold_to_fit(const Figure *figure, const PpFrame *frame)
{
    guint wanted = figure->request.top > 0 ? figure->request.top : figure->kind->default_top;
    double most_that_could_fit = MAX(frame->max_height / frame->type.body, 1);
    guint top = (guint)MIN(MAX(MIN(wanted, frame->max_rows), 1), most_that_could_fit);
    Attempt best = attempt(figure, frame, top);

    for (guint fitting = 0, too_many = fits(best) ? 0 : top; fitting + 1 < too_many;) {
        guint middle = (fitting + too_many) / 2;
        Attempt next = attempt(figure, frame, middle);
        gboolean is_better = fits(next) || fitting == 0;

        if (fits(next)) {
            fitting = middle;
        } else {
            too_many = middle;
        }
        discard(is_better ? best : next);
        best = is_better ? next : best;
    }
    return best;
}

static PpScene *
draw(const PpDrawing *drawing, const PpFrame *frame)
{
    Attempt made = fold_to_fit((const Figure *)drawing, frame);

    pp_chart_free(made.chart);
    return made.scene;
}

static PpTable *
tabulate(const PpDrawing *drawing, const PpFrame *frame)
{
    const Figure *figure = (const Figure *)drawing;
    Attempt drawn = fold_to_fit(figure, frame);
    g_autoptr(PpChart) chart = pp_chart_new(&figure->request, frame, drawn.chart->top);

    discard(drawn);
    chart->is_export = TRUE;
    figure->kind->fill(chart);
    chart->table->note = pp_chart_join_notes(chart);
    return g_steal_pointer(&chart->table);
}

static void
figure_free(PpDrawing *drawing)
{
    g_free(((Figure *)drawing)->description);
    g_free(drawing);
}

PpDrawing *
pp_figure_new(const PpFigureRequest *request)
{
    g_autoptr(PpArena) arena = pp_arena_new();
    PpCaption caption = pp_figure_caption(request, arena);
    char *description =
        pp_rich_plain(pp_arena_printf(arena, "%s. %s", caption.title, caption.subtitle));
    Figure *figure = g_new(Figure, 1);

    *figure = (Figure){
        .drawing = { .name = kind_of(request)->name,
                     .description = description,
                     .draw = draw,
                     .tabulate = tabulate,
                     .free = figure_free },
        .request = *request,
        .kind = kind_of(request),
        .description = description,
    };
    figure->request.kind = figure->kind->name;
    return &figure->drawing;
}
