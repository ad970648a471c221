#include "layout/pages.h"

#include "layout/fold.h"
#include "layout/grid.h"
#include "layout/spare.h"

enum {
    MOST_ROWS_KEPT_TOGETHER = 12,
    LEAST_ROWS_AT_A_FOOT = 3,
    MOST_BLOCKS_OVERTAKEN = 3,
};

/* Where the next block goes. */
typedef struct {
    const PpDocument *document;
    PpPageSetup page;
    PpSetting whole;  /* the width between the margins */
    PpSetting column; /* that of one column */
    GPtrArray *pages;
    double top, bottom; /* of the body */
    double column_top;  /* lower than `top` under a title that spans the columns */
    guint column_index;
    double y;
    const PpBlock *above; /* NULL at the top of a column */
    GHashTable *drawn;    /* PpBlock -> PpScene, of those tried ahead of their turn */
} Flow;

PpFrame
pp_page_frame(const PpPageSetup *page, const PpTheme *theme, PpTypesetter *typesetter)
{
    PpTypeScale type = theme->scales[page->scale];

    /* The title of a lone figure heads no page, and must not outweigh what it names. */
    if (page->flow == PP_FLOW_CROP) {
        type.title = MAX(0.74 * type.title, type.heading);
    }
    return (PpFrame){
        .typesetter = typesetter,
        .type = type,
        .width = page->width - 2 * page->margin,
        .max_height = page->height - 2 * page->margin,
        .max_rows = G_MAXUINT,
        .is_terse = page->scale == PP_SCALE_SLIDE,
    };
}

static PpScene *
current_page(const Flow *flow)
{
    return flow->pages->pdata[flow->pages->len - 1];
}

static double
column_gap(const Flow *flow)
{
    return 2 * flow->whole.frame.type.body;
}

static double
column_x(const Flow *flow)
{
    return flow->page.margin + flow->column_index * (flow->column.frame.width + column_gap(flow));
}

static void
start_page(Flow *flow)
{
    PpScene *page = pp_scene_new(flow->page.width);

    page->height = flow->page.height;
    g_ptr_array_add(flow->pages, page);
    flow->column_index = 0;
    flow->y = flow->column_top = flow->top;
    flow->above = NULL;
}

static void
start_column(Flow *flow)
{
    flow->y = flow->column_top;
    flow->above = NULL;
    if (++flow->column_index == flow->page.columns) {
        start_page(flow);
    }
}

static double
room_for(const Flow *flow, const PpBlock *block)
{
    return flow->bottom - flow->y - pp_space_between(flow->above, block, &flow->whole.frame);
}

/* The lowest y within the band that runs through no text, or its bottom if there is none. */
static double
clean_cut(const PpScene *scene, PpBand band)
{
    double cut = band.bottom;

    for (gboolean has_moved = TRUE; has_moved && cut > band.top;) {
        has_moved = FALSE;
        for (guint i = 0; i < scene->marks->len; i++) {
            PpBox box = pp_mark_bounds(pp_scene_mark(scene, i));

            if (pp_scene_mark(scene, i)->kind == PP_MARK_TEXT && box.y < cut &&
                box.y + box.height > cut) {
                cut = box.y;
                has_moved = TRUE;
            }
        }
    }
    return cut > band.top ? cut : band.bottom;
}

/* What does not fit runs on into the next column. */
static void
place(Flow *flow, const PpScene *part, const PpBlock *first, const PpBlock *last)
{
    PpBand band = { .top = -INFINITY };
    double done = 0;

    flow->y += pp_space_between(flow->above, first, &flow->whole.frame);
    while (part->height - done > flow->bottom - flow->y + 0.01) {
        band.bottom = clean_cut(part, (PpBand){ done, done + MAX(flow->bottom - flow->y, 1) });
        pp_scene_place_band(current_page(flow), part, column_x(flow), flow->y - done, band);
        band.top = done = band.bottom;
        start_column(flow);
    }
    band.bottom = INFINITY;
    pp_scene_place_band(current_page(flow), part, column_x(flow), flow->y - done, band);
    flow->y += part->height - done;
    flow->above = last;
}

/* Headings and the like, which must stand in the same column as the start of what follows. */
typedef struct {
    const PpBlock *const *blocks;
    guint count;
    PpScene *scene;
} Opening;

static double
room_after(const Flow *flow, const Opening *opening, const PpBlock *block)
{
    if (opening->count == 0) {
        return room_for(flow, block);
    }
    return room_for(flow, opening->blocks[0]) - opening->scene->height -
           pp_space_between(opening->blocks[opening->count - 1], block, &flow->whole.frame);
}

static void
place_opening(Flow *flow, const Opening *opening, gboolean fits_here)
{
    if (!fits_here && flow->above != NULL) {
        start_column(flow);
    }
    if (opening->count > 0) {
        place(flow, opening->scene, opening->blocks[0], opening->blocks[opening->count - 1]);
    }
}

static void
flow_table(Flow *flow, const Opening *opening, const PpBlock *block)
{
    g_autoptr(PpGrid) grid = pp_grid_new(block->table, &flow->column.frame);
    guint rows = pp_grid_row_count(grid);

    place_opening(flow, opening,
                  pp_grid_rows_within(grid, 0, room_after(flow, opening, block)) >=
                      (rows <= MOST_ROWS_KEPT_TOGETHER ? rows : LEAST_ROWS_AT_A_FOOT));
    flow->y += pp_space_between(flow->above, block, &flow->whole.frame);
    for (guint first = 0;; start_column(flow)) {
        guint count = pp_grid_rows_within(grid, first, flow->bottom - flow->y);

        count = MIN(MAX(count, 1), rows - first);
        flow->y += pp_grid_draw(grid, current_page(flow), column_x(flow), flow->y, first, count);
        first += count;
        if (first == rows) {
            break;
        }
    }
    flow->above = block;
}

static gboolean
may_be_parted(const PpBlock *block)
{
    return block->kind == PP_BLOCK_PARAGRAPH || block->kind == PP_BLOCK_LIST ||
           block->kind == PP_BLOCK_CODE;
}

/* The most that it can be of a column. The scene belongs to the flow. */
static const PpScene *
draw_whole(const Flow *flow, const PpBlock *block, double opening_height)
{
    PpSetting setting = flow->column;
    PpScene *scene = g_hash_table_lookup(flow->drawn, block);

    if (scene == NULL) {
        setting.frame.max_height = MAX(setting.frame.max_height - opening_height - column_gap(flow),
                                       setting.frame.max_height / 2);
        scene = may_be_parted(block) ? pp_block_draw(block, &setting)
                                     : pp_blocks_fold(&block, 1, setting);
        g_hash_table_insert(flow->drawn, (gpointer)block, scene);
    }
    return scene;
}

static void
flow_block(Flow *flow, const Opening *opening, const PpBlock *block)
{
    PpSetting setting = flow->column;
    double room = room_after(flow, opening, block);
    const PpScene *part = draw_whole(flow, block, opening->scene->height);
    g_autoptr(PpScene) shorter = NULL;
    double needed =
        may_be_parted(block) ? MIN(part->height, 7 * setting.frame.type.body) : part->height;

    /* Better a figure with a few rows fewer than a page that is a quarter empty. */
    if (needed > room && room > 0.22 * setting.frame.max_height && room > 0.55 * needed) {
        setting.frame.max_height = room;
        shorter = pp_block_draw(block, &setting);
        if (shorter->height <= room) {
            part = shorter;
            needed = part->height;
        }
    }
    place_opening(flow, opening, needed <= room);
    place(flow, part, block, block);
    g_hash_table_remove(flow->drawn, block);
}

/* The level of the heading that opens a stack, or 0 if it is no such stack. */
static guint
panel_level(const PpBlock *block)
{
    return block->kind == PP_BLOCK_STACK && block->children->len > 1 &&
                   pp_block_child(block, 0)->kind == PP_BLOCK_HEADING
               ? pp_block_child(block, 0)->level
               : 0;
}

static gboolean
fits_whole(const Flow *flow, const PpBlock *block)
{
    return draw_whole(flow, block, 0)->height <= room_for(flow, block);
}

static gboolean
may_float(const PpBlock *block)
{
    return panel_level(block) > 0 && pp_block_holds_figure(block);
}

/* As in LaTeX, a figure under its own heading that does not fit lets a following one go first. */
static void
float_forward(const Flow *flow, const PpBlock **blocks, guint count)
{
    if (flow->above == NULL || !may_float(blocks[0]) || fits_whole(flow, blocks[0]) ||
        room_for(flow, blocks[0]) > 0.8 * draw_whole(flow, blocks[0], 0)->height ||
        room_for(flow, blocks[0]) < 0.15 * flow->column.frame.max_height) {
        return;
    }
    for (guint i = 1; i < MIN(count, 1 + MOST_BLOCKS_OVERTAKEN) &&
                      panel_level(blocks[i]) == panel_level(blocks[0]);
         i++) {
        const PpBlock *later = blocks[i];

        if (fits_whole(flow, later)) {
            memmove(blocks + 1, blocks, i * sizeof *blocks);
            blocks[0] = later;
            return;
        }
    }
}

static gboolean
opens(const PpBlock *const *blocks, guint index)
{
    const PpBlock *block = blocks[index];

    return block->kind == PP_BLOCK_HEADING ||
           (block->kind == PP_BLOCK_RULE && block->tone == PP_TONE_ACCENT) ||
           (block->kind == PP_BLOCK_PARAGRAPH && index > 0 &&
            blocks[index - 1]->kind == PP_BLOCK_HEADING);
}

static gboolean
is_part_of_title(const PpBlock *block)
{
    return block->kind == PP_BLOCK_HEADING
               ? block->level == 1
               : block->tone == PP_TONE_LEAD || block->kind == PP_BLOCK_RULE;
}

/* Returns how many blocks it took. */
static guint
span_title(Flow *flow, const PpBlock *const *blocks, guint count)
{
    guint length = 0;

    while (flow->page.columns > 1 && length < count && is_part_of_title(blocks[length])) {
        length++;
    }
    g_autoptr(PpScene) title = pp_blocks_draw(blocks, length, &flow->whole);

    if (length == 0 || title->height > flow->whole.frame.max_height / 2) {
        return 0;
    }
    pp_scene_place(current_page(flow), title, flow->page.margin, flow->y);
    flow->y = flow->column_top = flow->y + title->height + column_gap(flow);
    return length;
}

static void
flow_section(Flow *flow, const PpBlock **blocks, guint count)
{
    for (guint first = span_title(flow, blocks, count); first < count;) {
        Opening opening = { .blocks = blocks + first };

        float_forward(flow, blocks + first, count - first);
        while (first + opening.count + 1 < count && opens(opening.blocks, opening.count)) {
            opening.count++;
        }
        const PpBlock *block = opening.blocks[opening.count];
        g_autoptr(PpScene) scene = pp_blocks_draw(opening.blocks, opening.count, &flow->column);

        opening.scene = scene;
        if (block->kind == PP_BLOCK_TABLE) {
            flow_table(flow, &opening, block);
        } else {
            flow_block(flow, &opening, block);
        }
        first += opening.count + 1;
    }
}

static void
lay_out_section(Flow *flow, const PpBlock **blocks, guint count)
{
    start_page(flow);
    if (flow->page.flow == PP_FLOW_PAGES) {
        flow_section(flow, blocks, count);
        return;
    }
    g_autoptr(PpScene) body = pp_blocks_fit(blocks, count, flow->whole);

    if (flow->page.flow == PP_FLOW_CROP) {
        current_page(flow)->height = flow->top + body->height + flow->page.margin;
    } else if (body->height > flow->whole.frame.max_height + 0.01) {
        /* No folding helps so much fixed content, and none of it may be lost. */
        flow_section(flow, blocks, count);
        return;
    }
    pp_scene_place(current_page(flow), body, flow->page.margin, flow->top);
}

static void
flatten(const PpBlock *stack, GPtrArray *blocks)
{
    for (guint i = 0; i < stack->children->len; i++) {
        const PpBlock *block = pp_block_child(stack, i);

        if (block->kind == PP_BLOCK_STACK && !block->keeps_together) {
            flatten(block, blocks);
        } else {
            g_ptr_array_add(blocks, (gpointer)block);
        }
    }
}

static void
lay_out_body(Flow *flow)
{
    g_autoptr(GPtrArray) all = g_ptr_array_sized_new(1);

    flatten(flow->document->body, all);

    const PpBlock **blocks = (const PpBlock **)all->pdata;

    for (guint first = 0, end = 0; end <= all->len; end++) {
        if (end == all->len ||
            (blocks[end]->kind == PP_BLOCK_PAGE_BREAK && flow->page.flow != PP_FLOW_CROP)) {
            if (end > first || (end == all->len && flow->pages->len == 0)) {
                lay_out_section(flow, blocks + first, end - first);
            }
            first = end + 1;
        }
    }
}

/* A header or footer may take a fifth of the page. */
static PpScene *
draw_furniture(const Flow *flow, const PpBlock *stack, guint page, guint page_count)
{
    PpSetting setting = { .frame = flow->whole.frame, .page = page, .page_count = page_count };

    setting.frame.max_height = (flow->page.height - 2 * flow->page.margin) / 5;
    return pp_blocks_fold(&stack, 1, setting);
}

/* With the gap that parts it from the body. */
static double
furniture_height(const Flow *flow, const PpBlock *stack)
{
    g_autoptr(PpScene) scene = draw_furniture(flow, stack, 888, 888);
    double gap = (flow->whole.frame.is_terse ? 0.6 : 1.5) * flow->whole.frame.type.body;

    return scene->height > 0 ? MIN(scene->height + gap, flow->whole.frame.max_height / 3) : 0;
}

static void
add_furniture(const Flow *flow, double footer_height)
{
    for (guint i = 0; i < flow->pages->len; i++) {
        PpScene *page = flow->pages->pdata[i];
        g_autoptr(PpScene) header =
            draw_furniture(flow, flow->document->header, i + 1, flow->pages->len);
        g_autoptr(PpScene) footer =
            draw_furniture(flow, flow->document->footer, i + 1, flow->pages->len);

        page->height += flow->page.flow == PP_FLOW_CROP ? footer_height : 0;
        pp_scene_place(page, header, flow->page.margin, flow->page.margin);
        pp_scene_place(page, footer, flow->page.margin,
                       page->height - flow->page.margin - footer->height);
    }
}

static GPtrArray *
paginate(const PpDocument *document, PpPageSetup page, const PpTheme *theme,
         PpTypesetter *typesetter)
{
    g_autoptr(GHashTable) drawn =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)pp_scene_free);
    Flow flow = {
        .document = document,
        .drawn = drawn,
        .page = page,
        .whole = { .frame = pp_page_frame(&document->page, theme, typesetter),
                   .page = 1,
                   .page_count = 1 },
        .pages = g_ptr_array_new_with_free_func((GDestroyNotify)pp_scene_free),
    };
    double footer_height = furniture_height(&flow, document->footer);

    flow.top = page.margin + furniture_height(&flow, document->header);
    flow.bottom = page.height - page.margin - footer_height;
    flow.whole.frame.max_height = flow.bottom - flow.top;
    flow.column = flow.whole;
    flow.column.frame.width =
        (flow.whole.frame.width + column_gap(&flow)) / page.columns - column_gap(&flow);
    lay_out_body(&flow);
    add_furniture(&flow, footer_height);
    return flow.pages;
}

GPtrArray *
pp_paginate(const PpDocument *document, const PpTheme *theme, PpTypesetter *typesetter)
{
    return paginate(document, document->page, theme, typesetter);
}

PpScene *
pp_unroll(const PpDocument *document, const PpTheme *theme, PpTypesetter *typesetter)
{
    PpPageSetup page = document->page;

    if (page.flow == PP_FLOW_PAGES) {
        page.flow = PP_FLOW_CROP;
        page.height = INFINITY;
    }
    g_autoptr(GPtrArray) pages = paginate(document, page, theme, typesetter);
    PpScene *roll = g_ptr_array_steal_index(pages, 0);

    for (guint i = 0; i < pages->len; i++) {
        const PpScene *next = pages->pdata[i];

        pp_scene_place(roll, next, 0, roll->height);
        roll->height += next->height;
    }
    return roll;
}
