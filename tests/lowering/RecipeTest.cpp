// The steps of a recipe, and entering them anywhere.

#include "lowering/Toolchain.h"
#include "tests/support/Cases.h"

#include <gmock/gmock.h>

using namespace lanefuzz;
using namespace lanefuzz::test;
using testing::ElementsAre;

static Strings toolsFor(const char *name, IrKind from, IrKind to) {
  Recipe recipe = makeRecipe({&target(name)}, "");
  Strings tools;
  for (const CompileStep *step : recipe.route(from, to).value_or(Route()))
    tools.push_back(step->tool.str());
  return tools;
}

TEST(Recipe, RoutesTakeTheFewestSteps) {
  EXPECT_THAT(toolsFor("gfx942", kinds::kernels, kinds::binary),
              ElementsAre("mlir-opt", "mlir-translate", "opt", "llc"));
  EXPECT_THAT(toolsFor("gfx942", kinds::assembly, kinds::binary),
              ElementsAre("llvm-mc"));
  EXPECT_THAT(toolsFor("sm_90", kinds::optimized, kinds::binary),
              ElementsAre("llc", "ptxas"));
  EXPECT_THAT(toolsFor("spirv-w8", kinds::assembly, kinds::binary),
              ElementsAre("spirv-as", "spirv-val"));
  EXPECT_THAT(toolsFor("spirv-w8", kinds::kernels, kinds::optimized),
              ElementsAre());
}

TEST(Recipe, ACaseMayEnterAtAnyStep) {
  std::unique_ptr<Toolchain> toolchain = createLinkedToolchain();
  for (const char *name : {"gfx942", "sm_90", "spirv-w8"}) {
    Case program = parseCase("func.func @f(%x: i32, %y: i32) -> i32 {\n"
                             "%r = arith.addi %x, %y : i32\nreturn %r : i32\n}",
                             name);
    const Pipeline &pipeline = program.config.pipeline;
    std::string kernels = toolchain->wrap(&program).text, text = kernels;
    Recipe recipe = toolchain->recipeFor(pipeline);
    Route route = *recipe.route(kinds::kernels, kinds::assembly);
    for (const CompileStep *step : route)
      text =
          orDie(toolchain->compile({text, pipeline, step->reads, step->writes}))
              .output;
    EXPECT_NE(text, "");
    EXPECT_EQ(text, orDie(toolchain->compile({kernels, pipeline, kinds::kernels,
                                              kinds::assembly}))
                        .output);
  }
}
