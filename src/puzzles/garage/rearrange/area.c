#include "puzzles/garage/rearrange/area.h"

Area area_open(const Roads *roads, Arena *arena)
{
    return (Area){.roads = roads,
                  .spots = arena_take(arena, roads->spot_count, sizeof(uint32_t)),
                  .border = arena_take(arena, roads->spot_count, sizeof(uint32_t)),
                  .stamps = arena_take_zeroed(arena, roads->spot_count, sizeof(uint64_t))};
}

void area_spread(Area *area, const uint32_t *marks, uint32_t first)
{
    const uint64_t stamp = ++area->stamp;
    uint32_t count = 1, border_count = 0, lanes = 0;
    area->stamps[area->spots[0] = first] = stamp;
    for (uint32_t head = 0; head < count; head++) {
        const uint32_t spot = area->spots[head];
        lanes += roads_degree(area->roads, spot);
        FOR_EACH_NEIGHBOUR (next, area->roads, spot) {
            if (area->stamps[next] == stamp)
                continue;
            area->stamps[next] = stamp;
            if (marks[next] == 0)
                area->spots[count++] = next;
            else
                area->border[border_count++] = next;
        }
    }
    area->count = count;
    area->border_count = border_count;
    area->work += 1 + lanes / 3;
}
