// Dear ImGui, as much of it as the panels use.
#include "shell/ui.h"

#include <backends/imgui_impl_vulkan.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdarg>
#include <unistd.h>
#include <utility>

namespace {

constexpr float label_ems = 7.2f; // of the column to the left of sliders

struct {
  VkDevice device;
  VkDescriptorPool pool;
  double time;
  bool wraps;
  ImGuiID typing_in;
  float typed;
} shared;

ImVec4 color_of(uint32_t rgb, float alpha = 1) {
  return {float(rgb >> 16) / 255, float(rgb >> 8 & 255) / 255, float(rgb & 255) / 255, alpha};
}

void set_style(float scale) {
  ImGuiStyle &style = ImGui::GetStyle();
  const std::pair<ImGuiCol, uint32_t> colors[] = {
      {ImGuiCol_Text, UI_PLAIN},          {ImGuiCol_WindowBg, 0x202423},
      {ImGuiCol_PopupBg, 0x161918},       {ImGuiCol_Separator, 0x3a413e},
      {ImGuiCol_FrameBg, 0x323836},       {ImGuiCol_FrameBgHovered, 0x3e4643},
      {ImGuiCol_FrameBgActive, 0x46504c}, {ImGuiCol_Button, 0x363d3a},
      {ImGuiCol_ButtonHovered, 0x4a5550}, {ImGuiCol_ButtonActive, 0x4d8040},
      {ImGuiCol_Header, 0x35473a},        {ImGuiCol_HeaderHovered, 0x425a48},
      {ImGuiCol_HeaderActive, 0x4d8040},  {ImGuiCol_SliderGrab, 0x4d8040},
      {ImGuiCol_CheckMark, UI_GOOD},      {ImGuiCol_SliderGrabActive, 0x62a050},
      {ImGuiCol_PlotHistogram, 0x4d8040}, {ImGuiCol_ScrollbarBg, 0x202423}};
  for (auto [role, rgb] : colors) style.Colors[role] = color_of(rgb);
  style.WindowBorderSize = style.PopupBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {6, 5};
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);
  style.WindowMinSize = {1, 1};
}

void load_font(float scale) {
  static const ImWchar latin_greek_cyrillic[] = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x2026, 0};
  ImFontConfig config;
  config.SizePixels = std::round(15 * scale);
  ImFontAtlas *fonts = ImGui::GetIO().Fonts;
  if (access(FONT, R_OK) == 0)
    fonts->AddFontFromFileTTF(FONT, config.SizePixels, &config, latin_greek_cyrillic);
  else
    fonts->AddFontDefault(&config);
}

void connect_input(GLFWwindow *glfw) {
  ImGuiIO &io = ImGui::GetIO();
  const std::pair<ImGuiKey, int> keys[] = {{ImGuiKey_LeftArrow, GLFW_KEY_LEFT},
                                           {ImGuiKey_RightArrow, GLFW_KEY_RIGHT},
                                           {ImGuiKey_Home, GLFW_KEY_HOME},
                                           {ImGuiKey_End, GLFW_KEY_END},
                                           {ImGuiKey_Delete, GLFW_KEY_DELETE},
                                           {ImGuiKey_Backspace, GLFW_KEY_BACKSPACE},
                                           {ImGuiKey_Enter, GLFW_KEY_ENTER},
                                           {ImGuiKey_KeyPadEnter, GLFW_KEY_KP_ENTER},
                                           {ImGuiKey_Escape, GLFW_KEY_ESCAPE},
                                           {ImGuiKey_Space, GLFW_KEY_SPACE},
                                           {ImGuiKey_A, GLFW_KEY_A},
                                           {ImGuiKey_C, GLFW_KEY_C},
                                           {ImGuiKey_V, GLFW_KEY_V},
                                           {ImGuiKey_X, GLFW_KEY_X}};
  for (auto [role, key] : keys) io.KeyMap[role] = key;
  io.IniFilename = nullptr;
  io.ClipboardUserData = glfw;
  io.GetClipboardTextFn = [](void *own) {
    return glfwGetClipboardString(static_cast<GLFWwindow *>(own));
  };
  io.SetClipboardTextFn = [](void *own, const char *text) {
    glfwSetClipboardString(static_cast<GLFWwindow *>(own), text);
  };
}

// Leaves the rest of the line to a widget with no label of its own.
void lead_with(const char *label, uint32_t color) {
  ImGui::PushID(label);
  ImGui::AlignTextToFramePadding();
  ImGui::TextColored(color_of(color), "%s", label);
  ImGui::SameLine(std::max(label_ems * ui_em(), ImGui::GetItemRectSize().x + ui_em()));
  ImGui::SetNextItemWidth(-FLT_MIN);
}

} // namespace

VkResult ui_open(const ui_def *def) {
  const VkDescriptorPoolSize font = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1};
  const VkDescriptorPoolCreateInfo pool = {
      VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &font};
  shared.device = def->host.device;
  const VkResult result = vkCreateDescriptorPool(shared.device, &pool, nullptr, &shared.pool);
  if (result != VK_SUCCESS) return result;
  ImGui::CreateContext();
  set_style(def->scale);
  load_font(def->scale);
  connect_input(def->glfw);
  ImGui_ImplVulkan_InitInfo info = {};
  info.Instance = def->host.instance;
  info.PhysicalDevice = def->host.physical_device;
  info.Device = def->host.device;
  info.QueueFamily = def->family;
  info.Queue = def->queue;
  info.DescriptorPool = shared.pool;
  info.MinImageCount = info.ImageCount = 2;
  return ImGui_ImplVulkan_Init(&info, def->pass) &&
                 ImGui_ImplVulkan_CreateFontsTexture(def->commands)
             ? VK_SUCCESS
             : VK_ERROR_INITIALIZATION_FAILED;
}

void ui_close() {
  if (ImGui::GetCurrentContext() == nullptr) return;
  ImGui_ImplVulkan_Shutdown();
  ImGui::DestroyContext();
  vkDestroyDescriptorPool(shared.device, shared.pool, nullptr);
}

void ui_feed(const event *input) {
  ImGuiIO &io = ImGui::GetIO();
  const bool down = input->action != GLFW_RELEASE;
  io.KeyCtrl = (input->mods & GLFW_MOD_CONTROL) != 0;
  io.KeyShift = (input->mods & GLFW_MOD_SHIFT) != 0;
  switch (input->kind) {
  case EVENT_MOVE: io.MousePos = {float(input->x), float(input->y)}; break;
  case EVENT_LEAVE:
    if (!ImGui::IsAnyMouseDown()) io.MousePos = {-FLT_MAX, -FLT_MAX};
    break;
  case EVENT_BUTTON:
    if (input->code < ImGuiMouseButton_COUNT) io.MouseDown[input->code] = down;
    break;
  case EVENT_WHEEL: io.MouseWheel += float(input->wheel); break;
  case EVENT_KEY: io.KeysDown[input->code] = down; break;
  case EVENT_TEXT: io.AddInputCharacter(unsigned(input->code)); break;
  default: break;
  }
}

void ui_begin_frame(const uint32_t size[2], double time) {
  ImGuiIO &io = ImGui::GetIO();
  io.DisplaySize = {float(size[0]), float(size[1])};
  io.DeltaTime = float(std::max(time - shared.time, 1e-4));
  shared.time = std::max(time, shared.time);
  ImGui::NewFrame();
}

void ui_end_frame() { ImGui::Render(); }

void ui_record(VkCommandBuffer commands) {
  ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
}

bool ui_has_mouse() { return ImGui::GetIO().WantCaptureMouse; }
bool ui_has_keys() { return ImGui::GetIO().WantTextInput; }
bool ui_is_dragging() { return ImGui::IsAnyItemActive(); }
float ui_em() { return ImGui::GetIO().Fonts->Fonts[0]->FontSize; }

void ui_begin_panel(const char *name, ui_panel_kind kind, ui_place place) {
  ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                           ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav;
  const bool floats = kind == UI_FLOATING || kind == UI_LABEL;
  if (!floats) flags |= ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (kind == UI_BAR) flags |= ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  if (kind == UI_LABEL) flags |= ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoScrollbar;
  ImGui::SetNextWindowPos({place.at[0], place.at[1]}, ImGuiCond_Always,
                          {place.pivot[0], place.pivot[1]});
  ImGui::SetNextWindowSize({place.size[0], place.size[1]});
  ImGui::SetNextWindowBgAlpha(kind == UI_LABEL ? 0.88f : 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, floats ? ui_em() / 3 : 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, kind == UI_FLOATING ? 1 : 0);
  ImGui::Begin(name, nullptr, flags);
  ImGui::PopStyleVar(2);
  shared.wraps = kind != UI_BAR && place.size[0] > 0;
}

void ui_end_panel() { ImGui::End(); }
void ui_begin_list(const char *name, float height) { ImGui::BeginChild(name, {0, height}); }
void ui_end_list() { ImGui::EndChild(); }
void ui_begin_disabled(bool disabled) { ImGui::BeginDisabled(disabled); }
void ui_end_disabled() { ImGui::EndDisabled(); }
void ui_push_id(int id) { ImGui::PushID(id); }
void ui_pop_id() { ImGui::PopID(); }
void ui_beside(float x) { ImGui::SameLine(x); }
void ui_rule() { ImGui::Separator(); }
float ui_width_left() { return ImGui::GetContentRegionAvail().x; }
float ui_width_of(const char *text) { return ImGui::CalcTextSize(text).x; }

void ui_text(uint32_t color, const char *format, ...) { // NOLINT(cert-dcl50-cpp): C calls it
  va_list arguments;
  va_start(arguments, format);
  ImGui::PushTextWrapPos(shared.wraps ? 0 : -1);
  ImGui::TextColoredV(color_of(color), format, arguments);
  ImGui::PopTextWrapPos();
  va_end(arguments);
}

void ui_swatch(uint32_t color) {
  ImGui::ColorButton("##swatch", color_of(color),
                     ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                     {ui_em(), ui_em()});
  ImGui::SameLine();
}

void ui_meter(float share, const char *label) {
  ImGui::ProgressBar(share, {-FLT_MIN, ui_em()}, label);
}

void ui_tip(const char *text) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(20 * ui_em());
  ImGui::TextUnformatted(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool ui_button(const char *label, ui_state state, float width) {
  const ImVec4 *colors = ImGui::GetStyle().Colors;
  const bool lit = state == UI_LIT;
  ImGui::BeginDisabled(state == UI_DISABLED);
  ImGui::PushStyleColor(ImGuiCol_Button, colors[lit ? ImGuiCol_ButtonActive : ImGuiCol_Button]);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                        colors[lit ? ImGuiCol_SliderGrabActive : ImGuiCol_ButtonHovered]);
  const bool pressed = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor(2);
  ImGui::EndDisabled();
  return pressed;
}

bool ui_row(const char *label, bool chosen) { return ImGui::Selectable(label, chosen); }
bool ui_check(const char *label, bool *value) { return ImGui::Checkbox(label, value); }

bool ui_choose(const char *label, int *choice, const char *const *names, int count) {
  lead_with(label, UI_PLAIN);
  const bool changed = ImGui::Combo("", choice, names, count);
  ImGui::PopID();
  return changed;
}

// A number that is being typed counts only when it is finished: half of one may be nonsense.
bool ui_slider(const char *label, uint32_t label_color, float *value, ui_range range) {
  lead_with(label, label_color);
  const ImGuiID id = ImGui::GetID("");
  const bool was_typing = shared.typing_in == id;
  float moved = was_typing ? shared.typed : *value;
  const bool changed = ImGui::SliderFloat("", &moved, range.min, range.max, range.format,
                                          range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  ImGui::PopID();
  if (ImGui::IsItemActive() && (was_typing || ui_has_keys())) {
    shared.typing_in = id;
    shared.typed = moved;
    return false;
  }
  if (was_typing) shared.typing_in = 0;
  if (!(changed || was_typing) || !std::isfinite(moved) || moved == *value) return false;
  *value = moved;
  return true;
}

bool ui_was_right_clicked() { return ImGui::IsItemClicked(ImGuiMouseButton_Right); }

bool ui_section(const char *label, bool starts_open) {
  return ImGui::CollapsingHeader(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

// A dark edge keeps it in sight over any ground.
void ui_trace(const float *points, int count, uint32_t color, float width) {
  ImDrawList *list = ImGui::GetBackgroundDrawList();
  for (const bool edge : {true, false}) {
    for (const float *point = points; point < points + 2 * ptrdiff_t{count}; point += 2)
      list->PathLineTo({point[0], point[1]});
    list->PathStroke(ImGui::GetColorU32(edge ? color_of(0, 0.4f) : color_of(color)), 0,
                     edge ? width + 2 : width);
  }
}
