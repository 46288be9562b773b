package jtlanalyze.bench;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Configures the number of timed calls. Elements unset on a method are inherited from its class.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Measurement {
  /** Selects the value of the class annotation, or the default if that is also unset. */
  int UNSET = Integer.MIN_VALUE;

  /** The number of calls in each group; by default 10. */
  int iterations() default UNSET;

  /** The number of groups; by default 5. */
  int group() default UNSET;
}
