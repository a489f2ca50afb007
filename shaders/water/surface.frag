// The clear liquids. A ray is bent and mirrored at each surface that it meets, and gathers the
// light that is scattered within. What it ends on is looked up in the picture so far. The tank's
// walls bend nothing, so that a side view shows things where they are.
#include "water/detail.glsl"
#include "water/within.glsl"

uniform float murk; // below 1, so that fish and solids show more clearly than the ground

out vec4 color;

const float INDEX = 1.33; // of refraction
const int MOST_SURFACES = 4;

// Roughens the normal of the first surface, and returns the share of it that foam covers.
float dress_surface(vec3 position, float foam, out vec3 normal) {
    vec3 place = in_voxels(position), gentle = ripples(position);
    if (!FINE) {
        normal = normalize(outward_at(place, 0.6 * grain, false) + (0.04 + 0.2 * foam) * gentle);
        return foam_cover(foam, 0.08 + 0.7 * abs(gentle.x + gentle.z));
    }
    vec3 velocity = flow_velocity(place);
    detail fine = carried_detail(position, velocity);
    float pace = min(length(velocity) / 4.0, 1.0);
    normal = normalize(smooth_outward_at(place, 1.3 * grain, false) + (0.012 + 0.012 * pace) * gentle +
                       (0.022 + 0.07 * pace + 0.5 * min(3.0 * foam, 1.0)) * fine.slope);
    float bubbles = textureLod(pattern, 17.0 * sqrt(magnification) * position.zxy + fine.slope * 0.1, 0.0).w;
    return foam_cover(foam, fine.gap + 0.3 * bubbles - 0.05);
}

// Bends the ray at the surface where it is, or mirrors it wholly. `normal` faces it.
void cross_surface(inout path ray, vec3 normal, vec3 mirrored) {
    normal = normalize(normal - max(dot(normal, ray.direction) + 0.03, 0.0) * ray.direction);
    vec3 bent = refract(ray.direction, normal, ray.wet ? INDEX : 1.0 / INDEX);
    if (bent == vec3(0.0)) {
        ray.direction = reflect(ray.direction, normal);
        return;
    }
    float share = fresnel(-dot(ray.wet ? bent : ray.direction, normal), 0.035);
    ray.gathered += ray.passed * share * mirrored;
    ray.passed *= 1.0 - share;
    ray.direction = bent;
    ray.wet = !ray.wet;
}

void main() {
    vec3 direction = own_ray();
    bool at_wall;
    float way = first_surface(direction, level, false, at_wall);
    float sunk = at_wall ? depth_in_churn(eye + way * direction) : 0.0;
    if (FINE && way >= 0.0 && sunk <= 0.0 && churn_in(matter_at(in_voxels(eye + way * direction))) > 0.0) {
        at_wall = false;
        way = past_hollows(direction, way);
    }
    vec3 position = eye + way * direction;
    float depth = max(depth_of(position), near_plane);
    if (way < 0.0 || (OBJECTS && object_depth(gl_FragCoord.xy / viewport) < depth)) {
        discard;
    }
    path ray = path(position, direction, vec3(0.0), vec3(1.0), at_wall, 1.0);
    vec4 found = matter_at(in_voxels(position));
    float sunny = OBJECTS ? past_solids(position) : 1.0;
    float white = 0.0;
    vec3 normal = sun;
    if (at_wall) { // a meniscus marks the waterline
        float pixels_below = sunk * 3.0 * grain * focal / depth;
        white = 0.35 * float(way > 0.0) *
                (1.0 - smoothstep(0.5, 1.0, pixels_below * 600.0 / max(viewport.y, 400.0)));
    } else {
        white = 0.9 * dress_surface(position, foam_in(found), normal);
        float glint = 4.0 * highlight(normal, -direction, 900.0) +
                      0.09 * highlight(normal, -direction, 60.0);
        ray.gathered = sunny * sunlight * glint;
        cross_surface(ray, normal, mirrored_light(position, reflect(direction, normal)));
    }

    bool follows = FINE && !is_hurried;
    int met = follows ? AT_SURFACE : hurry(ray, depth);
    for (int k = 1; follows; k++) {
        met = advance(ray, depth);
        if (met != AT_SURFACE || k == MOST_SURFACES || ray.passed.b + ray.passed.r < 0.03) {
            break;
        }
        vec3 outward = normalize(outward_at(in_voxels(ray.position), grain, false) + 0.09 * detail_at(ray.position).slope);
        vec3 facing = ray.wet ? -outward : outward;
        cross_surface(ray, facing,
                      ray.wet ? 0.4 * host_color * skylight
                              : sky_light(reflect(ray.direction, facing)));
    }
    vec3 beyond =
        met == AT_OBJECT ? object_light(ray.position) : distant_light(ray.position, ray.direction);
    if (met == AT_OBJECT) {
        vec3 clearer = pow(ray.passed, vec3(murk));
        ray.gathered *= (1.001 - clearer) / (1.001 - ray.passed);
        ray.passed = clearer;
    }
    vec3 light = ray.gathered + ray.passed * beyond;
    vec3 froth = mix(host_color, vec3(1.0), 0.55 + 0.5 * white) *
                 (1.15 * skylight + sunny * sunlight * (0.36 + 0.42 * dot(normal, sun)));
    color = vec4(encode(mix(light, froth, white)), 1.0);
    gl_FragDepth = stored_depth(depth + (at_wall ? 0.004 : 0.0));
}
