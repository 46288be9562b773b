package jtlanalyze.bench;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Configures untimed calls before each group. A method annotation overrides the class annotation.
 * With neither, the method is called for about one second before the first group.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface WarmUp {
  /** The number of calls before each group; 0 disables warm-up. */
  int iterations();
}
