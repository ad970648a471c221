#include "layout/spare.h"

#include "layout/fold.h"

enum {
    MOST_TRIED = 8 /* each try draws the whole page */
};

/* NULL if they do not fit. */
static PpScene *
draw_unfolded(const GPtrArray *blocks, PpSetting setting)
{
    double room = setting.frame.max_height;

    setting.frame.max_height = INFINITY;

    g_autoptr(PpScene) scene =
        pp_blocks_draw((const PpBlock *const *)blocks->pdata, blocks->len, &setting);

    return scene->height <= room ? g_steal_pointer(&scene) : NULL;
}

PpScene *
pp_blocks_fit(const PpBlock *const *blocks, guint count, PpSetting setting)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_sized_new(count);
    PpScene *best = NULL;

    if (isinf(setting.frame.max_height)) {
        return pp_blocks_draw(blocks, count, &setting);
    }
    for (guint i = 0; i < count; i++) {
        if (!blocks[i]->is_spare) {
            g_ptr_array_add(kept, (gpointer)blocks[i]);
        }
    }
    for (guint i = 0, tried = 0, shed = 0; i < count && tried < MOST_TRIED; i++) {
        if (!blocks[i]->is_spare) {
            continue;
        }
        g_ptr_array_insert(kept, (gint)(i - shed), (gpointer)blocks[i]);
        tried++;

        PpScene *fuller = draw_unfolded(kept, setting);

        if (fuller != NULL) {
            pp_scene_free(best);
            best = fuller;
        } else {
            g_ptr_array_remove_index(kept, i - shed++);
        }
    }
    return best != NULL ? best
                        : pp_blocks_fold((const PpBlock *const *)kept->pdata, kept->len, setting);
}
