// Writes the function, its branches and its loops. A region is written first
// and its operation made afterwards, so that whatever the region leaves unused
// can become a result.

#include "gen/ProgramWriter.h"

#include "ir/ArgsAndResults.h"
#include "ir/ControlFlow.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

namespace lanefuzz {

static constexpr unsigned maxDepth = 3;

ProgramWriter::ProgramWriter(MLIRContext &context, Random &random,
                             const Config &config,
                             const SupportedOps &supported)
    : random(random), config(config), target(*config.pipeline.target),
      swarm(drawSwarmConfig(random, target, supported, context)),
      builder(&context), location(builder.getUnknownLoc()),
      function(func::FuncOp::create(location, "unnamed",
                                    builder.getFunctionType({}, {}))),
      pool(*function, builder, random, swarm) {
  builder.setListener(&written);
  builder.setInsertionPointToStart(function->addEntryBlock());
}

ProgramWriter::ActiveLanes
ProgramWriter::ActiveLanes::inside(bool divergent, bool isLoop) const {
  return {divergent ? 0 : activePrefix,
          laneLimit,
          members,
          diverged || divergent,
          inDivergentLoop || (divergent && isLoop),
          inDivergentLoop,
          depth + 1};
}

/// A value of the type of `into`, or of its bits, that depends on both.
Value ProgramWriter::mix(Value into, Value value) {
  Type type = builder.getIntegerType(totalBits(into.getType()));
  Value left = pool.convert(into, type), right = pool.convert(value, type);
  return random.percent(50) && !type.isInteger(1)
             ? pool.compute<arith::AddIOp>(left, right)
             : pool.compute<arith::XOrIOp>(left, right);
}

/// Stores or mixes values until at most `most` are left.
ProgramWriter::Values ProgramWriter::mergeUnused(Values unused, unsigned most) {
  bool mayStore = llvm::is_contained(swarm.statements, Statement::Store);
  while (unused.size() > most) {
    // The narrowest, so that mixing loses no bits.
    auto narrowest = std::ranges::min_element(
        unused, {}, [](Value value) { return totalBits(value.getType()); });
    Value last = *narrowest;
    unused.erase(narrowest);
    if (mayStore && random.percent(30)) {
      writeStore(last);
    } else {
      Value &other = unused[random.below(unused.size())];
      other = mix(other, last);
    }
  }
  return unused;
}

void ProgramWriter::writeStatements(const ActiveLanes &lanes, unsigned size) {
  constexpr unsigned maxDraws = 1000;
  for (unsigned end = written.count + size, draws = 0; written.count < end;
       ++draws) {
    unsigned left = end - written.count;
    bool mayNest = lanes.depth < maxDepth && left >= 4;
    auto innerSize = [&] { return 2 + random.below(left * 2 / 3); };
    // It may be that none of the program's operations suits its types and this
    // place. A store always does.
    switch (draws < maxDraws ? random.pick(swarm.statements)
                             : Statement::Store) {
    case Statement::Scalar:
      writeScalar();
      break;
    case Statement::CrossLane:
      writeCrossLane(lanes);
      break;
    case Statement::FusableDpp:
      writeFusableDpp(lanes);
      break;
    case Statement::Scan:
      writeScan(lanes);
      break;
    case Statement::BallotOfBallot:
      writeBallotOfBallot(lanes);
      break;
    case Statement::AroundBranch:
      writeAroundBranch(lanes);
      break;
    case Statement::Load:
      writeLoad();
      break;
    case Statement::Store:
      writeStore(pool.takeVariable(random.pick(swarm.types)));
      break;
    case Statement::If:
      if (mayNest)
        writeIf(lanes, innerSize());
      break;
    case Statement::For:
      if (mayNest)
        writeFor(lanes, innerSize());
      break;
    case Statement::While:
      if (mayNest)
        writeWhile(lanes, innerSize());
      break;
    }
  }
}

void ProgramWriter::writeIf(const ActiveLanes &lanes, unsigned size) {
  Type i1 = builder.getI1Type();
  Value condition;
  ActiveLanes armLanes[2];
  if (lanes.activePrefix >= 4 && random.percent(25)) {
    // The first lanes stay together, so the branch can hold a narrow shuffle.
    unsigned width =
        llvm::bit_floor(lanes.activePrefix) >> random.between(1, 2);
    Value lane = pool.laneId();
    condition = pool.compute<arith::CmpIOp>(
        arith::CmpIPredicate::ult, lane, pool.constant(lane.getType(), width));
    armLanes[0] = armLanes[1] = lanes.inside(true, false);
    armLanes[0].activePrefix = armLanes[0].laneLimit = width;
  } else {
    condition =
        pool.takeVariable(i1, random.percent(12) ? uniformValue : definedValue);
    armLanes[0] = armLanes[1] =
        lanes.inside(!pool.guaranteesOf(condition).uniform, false);
  }

  // The branch does not exist yet, so the end of this block is ahead of it.
  auto aheadOfBranch = [this, block = builder.getBlock()](auto write) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToEnd(block);
    return write();
  };
  LazyMemberMask taking([&] {
    return aheadOfBranch([&] { return ballotOfMembers(condition, lanes); });
  });
  LazyMemberMask others([&] {
    Value all = lanes.members->get(), some = taking.get();
    return aheadOfBranch(
        [&] { return pool.compute<arith::XOrIOp>(all, some); });
  });
  if (!pool.guaranteesOf(condition).uniform) {
    armLanes[0].members = &taking;
    armLanes[1].members = &others;
  }

  Region arms[2] = {newRegion(), newRegion()};
  Values yields[2];
  unsigned elseSize = random.percent(50) ? size / 2 : 0;
  for (int arm : {0, 1}) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(&arms[arm].emplaceBlock());
    size_t mark = pool.mark();
    writeStatements(armLanes[arm], arm ? elseSize : size - elseSize);
    yields[arm] = mergeUnused(pool.release(mark), 2);
  }

  // Pair the arms' values by type. One without a partner gets an outer value.
  for (size_t index = 0; index < std::max(yields[0].size(), yields[1].size());
       ++index) {
    int leader = index < yields[0].size() ? 0 : 1;
    Type type = yields[leader][index].getType();
    Values &other = yields[1 - leader];
    if (index >= other.size() || other[index].getType() != type) {
      Value outer = pool.take(type);
      other.insert(other.begin() + ptrdiff_t(index), outer);
    }
  }

  Operation *branch =
      createBranch(builder, condition, ValueRange(yields[0]).getTypes());
  for (int arm : {0, 1}) {
    if (arm == 1 && arms[arm].front().empty() && yields[arm].empty())
      break;
    appendYield(arms[arm].front(), yields[arm]);
    branch->getRegion(arm).takeBody(arms[arm]);
  }
  for (auto [result, first, second] :
       llvm::zip_equal(branch->getResults(), yields[0], yields[1]))
    pool.offer(pool.record(result, pool.guaranteesOf(condition) &
                                       pool.guaranteesOf(first) &
                                       pool.guaranteesOf(second)));
}

/// From 0 to 3 or 7.
Value ProgramWriter::smallNumber(Type type, Guarantees required) {
  if (required.uniform && random.percent(50))
    return pool.constant(type, random.between(1, 4));
  Value any = pool.takeVariable(type, required);
  return pool.compute<arith::AndIOp>(
      any, pool.constant(type, random.percent(80) ? 3 : 7));
}

ProgramWriter::Values ProgramWriter::drawLoopVariables() {
  Values inits;
  for (int64_t count = random.between(0, 2); count > 0; --count)
    inits.push_back(pool.take(random.pick(swarm.types), definedValue));
  return inits;
}

/// `body` has the counter as its one argument, and gets one more for each of
/// `inits`. What the body leaves unused goes into further variables. Returns
/// the next value of each variable.
ProgramWriter::Values ProgramWriter::writeLoopBody(Block &body, Values &inits,
                                                   const LoopShape &shape,
                                                   const ActiveLanes &lanes,
                                                   unsigned size) {
  ActiveLanes inner = lanes.inside(shape.divergent, /*isLoop=*/true);
  LazyMemberMask looping([&] {
    return pool.record(body.addArgument(builder.getI32Type(), location),
                       uniformValue);
  });
  if (shape.divergent)
    inner.members = &looping;

  Block *outside = builder.getBlock();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&body);
  size_t mark = pool.mark();
  pool.offer(body.getArgument(0));
  for (Value init : inits)
    pool.offer(
        pool.record(body.addArgument(init.getType(), location), definedValue));
  writeStatements(inner, size);
  if (shape.afterStatements)
    shape.afterStatements();

  Values next;
  for (Value init : inits)
    next.push_back(pool.takeVariable(init.getType(), definedValue));
  // A ballot in each iteration gives the member mask of the next.
  if (looping.isUsed()) {
    next.push_back(ballotOfMembers(shape.repeats(), inner));
    builder.setInsertionPointToEnd(outside);
    inits.push_back(shape.enters ? ballotOfMembers(shape.enters(), lanes)
                                 : lanes.members->get());
    builder.setInsertionPointToEnd(&body);
  }
  Values unused = pool.release(mark);
  llvm::erase_if(unused, llvm::IsaPred<BlockArgument>);
  for (Value value : mergeUnused(unused, 2)) {
    Type type = builder.getIntegerType(totalBits(value.getType()));
    inits.push_back(pool.constant(type, 0));
    Value sum = pool.record(body.addArgument(type, location), definedValue);
    next.push_back(mix(sum, value));
  }
  return next;
}

void ProgramWriter::writeFor(const ActiveLanes &lanes, unsigned size) {
  Type type = random.pick(swarm.types);
  if (!type.isInteger() || type.getIntOrFloatBitWidth() < 8)
    type = builder.getI32Type();
  Guarantees required = random.percent(35) ? uniformValue : definedValue;
  Value lower =
      random.percent(80) ? pool.constant(type, 0) : smallNumber(type, required);
  Value upper = smallNumber(type, required);
  Value step = pool.constant(type, random.percent(80) ? 1 : 2);
  bool divergent =
      !(pool.guaranteesOf(lower) & pool.guaranteesOf(upper)).uniform;

  Values inits = drawLoopVariables();
  Region region = newRegion();
  Block &body = region.emplaceBlock();
  Value counter =
      pool.record(body.addArgument(type, location), pool.guaranteesOf(lower));
  auto belowUpper = [&](Value value) {
    return pool.compute<arith::CmpIOp>(arith::CmpIPredicate::slt, value, upper);
  };
  Values next = writeLoopBody(
      body, inits,
      {divergent, [&] { return belowUpper(lower); },
       [&] { return belowUpper(pool.compute<arith::AddIOp>(counter, step)); }},
      lanes, size);
  appendYield(body, next);

  Operation *loop = createCountedLoop(builder, lower, upper, step, inits);
  loop->getRegion(0).takeBody(region);
  for (auto [result, last] : llvm::zip_equal(loop->getResults(), next))
    pool.offer(pool.record(result, pool.guaranteesOf(last) & definedValue));
}

/// A counter bounds the loop. The body comes either before the test, where it
/// can let lanes leave early, or after it.
void ProgramWriter::writeWhile(const ActiveLanes &lanes, unsigned size) {
  Type i32 = builder.getI32Type();
  bool bodyFirst = random.percent(60);
  bool leavesEarly = bodyFirst && random.percent(60);
  Value limit =
      smallNumber(i32, random.percent(30) ? uniformValue : definedValue);
  bool divergent = leavesEarly || !pool.guaranteesOf(limit).uniform;

  Values inits = drawLoopVariables();
  Region before = newRegion(), after = newRegion();
  Block &body = (bodyFirst ? before : after).emplaceBlock();
  Block &other = (bodyFirst ? after : before).emplaceBlock();
  Value counter = pool.record(body.addArgument(i32, location), uniformValue);
  Value stays;
  auto goesOnFrom = [&](Value count) {
    Value more =
        pool.compute<arith::CmpIOp>(arith::CmpIPredicate::ult, count, limit);
    return stays ? pool.compute<arith::AndIOp>(more, stays) : more;
  };
  auto countOn = [&] {
    return pool.compute<arith::AddIOp>(counter, pool.constant(i32, 1));
  };
  auto enters = [&] { return goesOnFrom(pool.constant(i32, 0)); };
  Values next = writeLoopBody(
      body, inits,
      {divergent, bodyFirst ? function_ref<Value()>() : enters,
       [&] { return goesOnFrom(bodyFirst ? counter : countOn()); },
       [&] {
         if (leavesEarly)
           stays = pool.takeVariable(builder.getI1Type(), definedValue);
       }},
      lanes, size);
  inits.insert(inits.begin(), pool.constant(i32, 0));
  for (Value init : inits)
    pool.record(other.addArgument(init.getType(), location), definedValue);

  {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToEnd(&body);
    next.insert(next.begin(), countOn());
    ValueRange passed = other.getArguments();
    builder.setInsertionPointToEnd(&before.front());
    Value goesOn = goesOnFrom(before.getArgument(0));
    appendLoopTest(before.front(), goesOn,
                   bodyFirst ? ValueRange(next) : passed);
    appendYield(after.front(), bodyFirst ? passed : ValueRange(next));
  }

  Operation *loop = createWhileLoop(builder, inits);
  loop->getRegion(0).takeBody(before);
  loop->getRegion(1).takeBody(after);
  for (auto [result, last] : llvm::zip_equal(loop->getResults(), next))
    pool.offer(pool.record(result, pool.guaranteesOf(last) & definedValue));
}

OwningOpRef<func::FuncOp> ProgramWriter::write(StringRef name, unsigned scale) {
  unsigned inLastWave = (config.threads - 1) % target.waveSize + 1;
  // A partial warp's mask must not name lanes that it lacks, since guards read
  // it.
  LazyMemberMask all(
      [&] { return pool.constant(builder.getI32Type(), UINT64_MAX); });
  ActiveLanes lanes = {inLastWave, std::min(config.threads, target.waveSize),
                       &all};
  LazyMemberMask present([&, whole = lanes] {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToEnd(&function->front());
    return ballotOfMembers(pool.constant(builder.getI1Type(), 1), whole);
  });
  if (inLastWave < target.waveSize)
    lanes.members = &present;
  Values held = swarm.highRegisterPressure ? writeManyLoads() : Values();
  writeStatements(lanes, swarm.size * scale);
  if (!held.empty())
    pool.offer(mergeUnused(held, 1).front());

  // One result is defined in any event, so that there is something to compare.
  Value definedResult = pool.takeVariable(builder.getI32Type(), definedValue);
  Values results = mergeUnused(pool.release(0), 6);
  if (!definedResult.use_empty() && llvm::any_of(results, [&](Value result) {
        return pool.guaranteesOf(result).defined;
      }))
    definedResult = nullptr;
  if (definedResult)
    results.push_back(definedResult);

  func::ReturnOp::create(builder, location, results);
  function->setName(name);
  function->setFunctionType(builder.getFunctionType(
      function->getArgumentTypes(), ValueRange(results).getTypes()));
  return std::move(function);
}

} // namespace lanefuzz
