package workloads;

import java.util.*;
import org.apache.commons.math3.analysis.differentiation.DerivativeStructure;
import org.apache.commons.math3.analysis.integration.*;
import org.apache.commons.math3.analysis.interpolation.*;
import org.apache.commons.math3.analysis.solvers.*;
import org.apache.commons.math3.distribution.*;
import org.apache.commons.math3.fitting.*;
import org.apache.commons.math3.fraction.BigFraction;
import org.apache.commons.math3.geometry.euclidean.twod.*;
import org.apache.commons.math3.geometry.euclidean.twod.hull.MonotoneChain;
import org.apache.commons.math3.geometry.partitioning.*;
import org.apache.commons.math3.linear.*;
import org.apache.commons.math3.ml.clustering.*;
import org.apache.commons.math3.ml.distance.EuclideanDistance;
import org.apache.commons.math3.ode.*;
import org.apache.commons.math3.ode.nonstiff.*;
import org.apache.commons.math3.optim.*;
import org.apache.commons.math3.optim.linear.*;
import org.apache.commons.math3.optim.nonlinear.scalar.*;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.*;
import org.apache.commons.math3.random.*;
import org.apache.commons.math3.stat.correlation.*;
import org.apache.commons.math3.stat.descriptive.*;
import org.apache.commons.math3.stat.inference.*;
import org.apache.commons.math3.stat.regression.*;

/** a: statistics, fitting and clustering of samples. b: engineering, with equations, optimisation and geometry. */
public class MathWorkload extends Workload {
  public static void main(String[] args) throws Exception {
    new MathWorkload().run(args);
  }

  private void result(double value) {
    use(Math.round(value * 1000));
  }

  @Override
  void inputA() {
    RandomGenerator source = new Well19937c(seed);
    for (int round = 0; round < scaled(600); round++) {
      double[] y = new GammaDistribution(source, 2, 3).sample(200);
      double[][] x = new MultivariateNormalDistribution(source, new double[3],
          new double[][] {{2, 1, 0}, {1, 2, 0}, {0, 0, 1}}).sample(200);
      double[] first = MatrixUtils.createRealMatrix(x).getColumn(0);
      DescriptiveStatistics window = new DescriptiveStatistics(50);
      SummaryStatistics summary = new SummaryStatistics();
      WeightedObservedPoints observed = new WeightedObservedPoints();
      keep(observed);
      List<DoublePoint> points = new ArrayList<>();
      keep(points);
      for (int i = 0; i < y.length; i++) {
        window.addValue(y[i]);
        summary.addValue(y[i]);
        observed.add(first[i], y[i]);
        points.add(new DoublePoint(x[i]));
      }
      result(window.getPercentile(90) + window.getSkewness() + window.getKurtosis() + summary.getStandardDeviation());
      result(new TTest().tTest(6, y) + new MannWhitneyUTest().mannWhitneyUTest(first, y));
      result(new SpearmansCorrelation().correlation(first, y));
      OLSMultipleLinearRegression regression = new OLSMultipleLinearRegression();
      regression.newSampleData(y, x);
      result(regression.calculateRSquared() + regression.estimateRegressionParametersStandardErrors()[1]);
      result(PolynomialCurveFitter.create(3).fit(observed.toList())[0]);
      result(new SingularValueDecomposition(new Covariance(x).getCovarianceMatrix()).getConditionNumber());
      result(new BetaDistribution(source, 2, 5).inverseCumulativeProbability(random.nextDouble()));
      use(new KMeansPlusPlusClusterer<DoublePoint>(4, 30, new EuclideanDistance(), source).cluster(points).get(0).getPoints().size());
      use(new DBSCANClusterer<DoublePoint>(0.7, 4).cluster(points).size());
    }
  }

  private Region<Euclidean2D> plot() {
    List<Vector2D> corners = new ArrayList<>();
    for (int i = 0; i < 20; i++) corners.add(new Vector2D(random.nextGaussian(), random.nextGaussian()));
    return new MonotoneChain().generate(corners).createRegion();
  }

  @Override
  void inputB() {
    for (int round = 0; round < scaled(1000); round++) {
      double stiffness = 1 + random.nextDouble();
      FirstOrderIntegrator integrator = new DormandPrince853Integrator(1e-8, 1, 1e-8, 1e-8);
      ContinuousOutputModel motion = new ContinuousOutputModel();
      integrator.addStepHandler(motion);
      integrator.integrate(new FirstOrderDifferentialEquations() {
        public int getDimension() { return 2; }

        public void computeDerivatives(double time, double[] state, double[] change) {
          change[0] = state[1];
          change[1] = -stiffness * Math.sin(state[0]);
        }
      }, 0, new double[] {1, 0}, 20, new double[2]);
      double[] times = new double[20], angles = new double[20];
      for (int i = 0; i < 20; i++) {
        motion.setInterpolatedTime(times[i] = i);
        angles[i] = motion.getInterpolatedState()[0];
      }
      var curve = new SplineInterpolator().interpolate(times, angles);
      result(new BrentSolver().solve(100, curve, 0, 2) + new SimpsonIntegrator().integrate(1_000_000, t -> 2 + curve.value(t), 0, 5));
      result(new SimplexOptimizer(1e-8, 1e-10).optimize(new MaxEval(5000), GoalType.MINIMIZE, new InitialGuess(new double[2]),
          new ObjectiveFunction(p -> Math.pow(p[0] - stiffness, 2) + 5 * Math.pow(p[1] - p[0] * p[0], 2)), new NelderMeadSimplex(2)).getValue());
      List<LinearConstraint> limits = new ArrayList<>();
      for (int i = 0; i < 8; i++) limits.add(new LinearConstraint(random.doubles(6).toArray(), Relationship.LEQ, 10));
      result(new SimplexSolver().optimize(new LinearObjectiveFunction(random.doubles(6).toArray(), 0),
          new LinearConstraintSet(limits), GoalType.MAXIMIZE, new NonNegativeConstraint(true)).getValue());
      RealMatrix loads = new Array2DRowRealMatrix(12, 12);
      for (int i = 0; i < 144; i++) loads.setEntry(i / 12, i % 12, random.nextDouble());
      result(new LUDecomposition(loads).getSolver().solve(new ArrayRealVector(12, 1)).getNorm());
      result(new EigenDecomposition(loads.add(loads.transpose())).getRealEigenvalue(0));
      result(new RegionFactory<Euclidean2D>().union(plot(), plot()).getSize());
      result(new DerivativeStructure(2, 3, 0, stiffness).sin().multiply(new DerivativeStructure(2, 3, 1, 2).exp()).getPartialDerivative(1, 2));
      use(new BigFraction(stiffness, 1000).add(new BigFraction(1, 1 + round)).pow(2));
    }
  }
}
